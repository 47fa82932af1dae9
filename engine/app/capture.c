#include "app/capture.h"

#include "app/shading.h"
#include "render/compose/compose.h"

uint32_t *capture_scene(Scene *scene, Display *display, Error *error) {
    const Settings *settings = scene->settings;
    uint32_t *pixels = malloc((size_t)settings->width * (size_t)settings->height * sizeof *pixels);
    if (!pixels) {
        error_write(error, "there is no memory for a picture of %d×%d", settings->width, settings->height);
        return NULL;
    }
    if (display) display_finish(display); /* Composing may add glyphs to a bitmap that is being drawn. */
    Composer *composer = composer_create();
    DrawFrame frame = {0};
    frame_begin_cleared(&frame, settings->width, settings->height, settings->background.color);
    compose_scene(composer, scene, 1, (Vector){1, 1}, &frame);
    if (composer_refusal(composer)) {
        error_write(error, "%s", composer_refusal(composer));
        free(pixels);
        pixels = NULL;
    } else {
        display_capture(display ? display : shading_display_for(&frame), &frame, pixels);
    }
    frame_free(&frame);
    composer_destroy(composer);
    return pixels;
}
