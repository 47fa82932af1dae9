#include "app/display.h"

#include "app/backend.h"
#include "app/letterbox.h"
#include "base/memory.h"
#include "render/frame/mipmaps.h"

#include <string.h>

typedef struct WindowFrame {
    DrawFrame frame;
    PixelSize window;
    PixelBox viewport;
    ARRAY(uint64_t) revisions; /* Of each region's bitmap, when the frame was presented. */
    uint64_t retirements;      /* A renderer drops its copies of retired bitmaps only as it draws a frame. */
} WindowFrame;

struct Display {
    Backend *backend;
    DisplayMode mode;
    char *title;
    bool uncapped;
    WindowFrame frames[2];
    WindowFrame *next, *shown;
    Mipmaps mipmaps;
    bool holds_shown_frame, is_drawing;
};

static Backend *open_backend(RendererChoice renderer, PixelSize size, bool uncapped, Error *error) {
    if (renderer == RENDERER_GPU) return gpu_backend_open(size, !uncapped, false, error);
    Backend *gpu = renderer == RENDERER_AUTO && desktop_may_have_gpu()
                       ? gpu_backend_open(size, !uncapped, true, error)
                       : NULL;
    return gpu ? gpu : cpu_backend_open(size, error);
}

static void set_title(Display *display, const char *title) {
    if (!title) title = "enginejs";
    if (display->title && strcmp(title, display->title) == 0) return;
    free(display->title);
    display->title = memory_copy_string(title);
    window_set_title(display->backend->window, title);
}

Display *display_open(const DisplayMode *mode, RendererChoice renderer, bool uncapped, Error *error) {
    if (!desktop_connect(error)) return NULL;
    Backend *backend = open_backend(renderer, letterbox_window_size(mode, desktop_size()), uncapped, error);
    if (!backend) {
        desktop_disconnect();
        return NULL;
    }
    Display *display = memory_zeroed(1, sizeof *display);
    *display = (Display){.backend = backend,
                         .mode = *mode,
                         .uncapped = uncapped,
                         .next = &display->frames[0],
                         .shown = &display->frames[1]};
    set_title(display, mode->title);
    window_show(backend->window);
    if (mode->fullscreen) window_set_fullscreen(backend->window, true);
    return display;
}

void display_close(Display *display) {
    if (!display) return;
    display_finish(display);
    display->backend->close(display->backend);
    desktop_disconnect();
    for (size_t i = 0; i < COUNT_OF(display->frames); i++) {
        frame_free(&display->frames[i].frame);
        array_free(&display->frames[i].revisions);
    }
    mipmaps_free(&display->mipmaps);
    free(display->title);
    free(display);
}

void display_set_mode(Display *display, const DisplayMode *mode) {
    set_title(display, mode->title);
    bool resized = !mode->follows_window && (mode->canvas_width != display->mode.canvas_width ||
                                             mode->canvas_height != display->mode.canvas_height);
    bool toggled = mode->fullscreen != display->mode.fullscreen;
    display->mode = *mode;
    if (resized || toggled) display_finish(display);
    if (resized) window_set_size(display->backend->window, letterbox_window_size(mode, desktop_size()));
    if (toggled) window_set_fullscreen(display->backend->window, mode->fullscreen);
}

DrawFrame *display_begin_frame(Display *display, Color background) {
    display_finish(display);
    WindowFrame *next = display->next;
    next->window = display->backend->prepare(display->backend);
    PixelBox viewport = next->viewport = letterbox_viewport(&display->mode, next->window);
    frame_begin(&next->frame, greater_int(viewport.right - viewport.left, 1),
                greater_int(viewport.bottom - viewport.top, 1), background);
    return &next->frame;
}

static void note_revisions(WindowFrame *next) {
    next->retirements = bitmap_retirements();
    array_resize(&next->revisions, next->frame.regions.count);
    for (size_t i = 0; i < next->revisions.count; i++) {
        const Bitmap *bitmap = next->frame.regions.items[i].bitmap;
        next->revisions.items[i] = (uint64_t)bitmap->id << 32 | bitmap->revision;
    }
}

#define SAME_ITEMS(a, b)                                                                               \
    ((a).count == (b).count && (!(a).count || memcmp((const void *)(a).items, (const void *)(b).items, \
                                                     (a).count * sizeof *(a).items) == 0))

static bool same_layout(const WindowFrame *a, const WindowFrame *b) {
    return memcmp(&a->window, &b->window, sizeof a->window) == 0 &&
           memcmp(&a->viewport, &b->viewport, sizeof a->viewport) == 0;
}

static bool same_contents(const WindowFrame *a, const WindowFrame *b) {
    return a->retirements == b->retirements && a->frame.background == b->frame.background &&
           SAME_ITEMS(a->frame.instances, b->frame.instances) &&
           SAME_ITEMS(a->frame.regions, b->frame.regions) && SAME_ITEMS(a->revisions, b->revisions) &&
           SAME_ITEMS(a->frame.polygons, b->frame.polygons) && SAME_ITEMS(a->frame.points, b->frame.points);
}

static void for_each_bitmap(const WindowFrame *next, void (*visit)(const Bitmap *bitmap)) {
    for (size_t i = 0; i < next->frame.regions.count; i++) visit(next->frame.regions.items[i].bitmap);
}

bool display_present(Display *display) {
    WindowFrame *next = display->next;
    if (pixel_box_is_empty(next->viewport)) return false;
    mipmaps_apply(&display->mipmaps, &next->frame);
    note_revisions(next);
    bool holds_last_frame = !window_take_damage(display->backend->window) && display->holds_shown_frame &&
                            same_layout(next, display->shown);
    if (holds_last_frame && !display->uncapped && same_contents(next, display->shown)) return false;
    for_each_bitmap(next, bitmap_lock);
    display->backend->start(display->backend, &next->frame, next->viewport, holds_last_frame);
    display->next = display->shown;
    display->shown = next;
    display->holds_shown_frame = display->is_drawing = true;
    return true;
}

void display_finish(Display *display) {
    if (!display || !display->is_drawing) return;
    display->backend->finish(display->backend);
    for_each_bitmap(display->shown, bitmap_unlock);
    display->is_drawing = false;
}

Vector display_to_canvas(const Display *display, Vector window_point) {
    const Window *window = display->backend->window;
    return letterbox_to_canvas(&display->mode, window_size(window), window_pixel_size(window), window_point);
}

Vector display_window_size(const Display *display) {
    PixelSize size = window_size(display->backend->window);
    return (Vector){size.width, size.height};
}

double display_refresh_rate(const Display *display) {
    return window_refresh_rate(display->backend->window);
}

const char *display_renderer_name(const Display *display) {
    return display->backend->name;
}

bool display_capture(Display *display, const DrawFrame *frame, uint32_t *pixels, Error *error) {
    (void)error;
    display_finish(display);
    Mipmaps passing = {0};
    DrawFrame reduced = {0};
    frame_copy(&reduced, frame);
    mipmaps_apply(display ? &display->mipmaps : &passing, &reduced);
    if (display)
        display->backend->capture(display->backend, &reduced, pixels);
    else
        cpu_capture(&reduced, pixels);
    frame_free(&reduced);
    mipmaps_free(&passing);
    return true;
}
