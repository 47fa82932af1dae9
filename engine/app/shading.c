#include "app/shading.h"

#include <stdio.h>

static struct {
    RendererChoice choice;
    Display *shown;
    Display *hidden; /* Never closed at the exit: unloading a driver makes its caches look like leaks. */
    bool is_given_up;
} shading;

void shading_set_choice(RendererChoice choice) {
    shading.choice = choice;
}

static void give_up(const char *why) {
    shading.is_given_up = true;
    fprintf(stderr, "enginejs: shaders are not drawn, because %s\n", why);
}

/* NULL if there is no OpenGL. */
static Display *start_opengl(void) {
    if (shading.is_given_up) return NULL;
    if (shading.choice == RENDERER_CPU) {
        give_up("of --renderer cpu");
        return NULL;
    }
    if (shading.shown && display_use_opengl(shading.shown)) return shading.shown;
    if (!shading.shown && !shading.hidden) shading.hidden = display_open_hidden();
    if (!shading.hidden) give_up("there is no OpenGL 3.3 or ES 3.0");
    return shading.hidden;
}

/* The hidden display is closed last, so that the driver is loaded only once. */
Display *shading_open_display(const DisplayMode *mode, bool uncapped, Error *error) {
    bool takes_software = shading.hidden && shading.choice == RENDERER_AUTO;
    shading.shown =
        display_open(mode, takes_software ? RENDERER_ANY_OPENGL : shading.choice, uncapped, error);
    if (!shading.shown || !shading.hidden) return shading.shown;
    display_close(shading.hidden);
    shading.hidden = NULL;
    start_opengl();
    return shading.shown;
}

void shading_close_display(void) {
    display_close(shading.shown);
    shading.shown = NULL;
}

Display *shading_shown_display(void) {
    return shading.shown;
}

bool shading_check(const ShaderFile *file, Error *error) {
    Display *display = start_opengl();
    return !display || display_check_shader(display, file, error);
}

Display *shading_display_for(const DrawFrame *frame) {
    return frame->shadings.count ? start_opengl() : NULL;
}
