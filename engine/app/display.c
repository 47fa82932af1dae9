#include "app/display.h"

#include "app/backend.h"
#include "app/letterbox.h"
#include "base/memory.h"
#include "render/reductions.h"

#include <string.h>

typedef struct Frame {
    DrawList list;
    PixelSize window;
    PixelBox viewport;
    ARRAY(uint64_t) revisions; /* Of each region's bitmap, when the frame was presented. */
    uint64_t retirements;      /* A renderer drops its copies of retired bitmaps only as it draws a frame. */
} Frame;

struct Display {
    Backend *backend;
    DisplayMode mode;
    char *title;
    bool uncapped;
    Frame frames[2];
    Frame *next, *shown;
    Reductions reductions;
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
        draw_list_free(&display->frames[i].list);
        array_free(&display->frames[i].revisions);
    }
    reductions_free(&display->reductions);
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

DrawList *display_begin_frame(Display *display, Color background) {
    display_finish(display);
    Frame *frame = display->next;
    frame->window = display->backend->prepare(display->backend);
    PixelBox viewport = frame->viewport = letterbox_viewport(&display->mode, frame->window);
    draw_list_begin(&frame->list, greater_int(viewport.right - viewport.left, 1),
                    greater_int(viewport.bottom - viewport.top, 1), background);
    return &frame->list;
}

static void note_revisions(Frame *frame) {
    frame->retirements = bitmap_retirements();
    array_resize(&frame->revisions, frame->list.regions.count);
    for (size_t i = 0; i < frame->revisions.count; i++) {
        const Bitmap *bitmap = frame->list.regions.items[i].bitmap;
        frame->revisions.items[i] = (uint64_t)bitmap->id << 32 | bitmap->revision;
    }
}

#define SAME_ITEMS(a, b)                                                                               \
    ((a).count == (b).count && (!(a).count || memcmp((const void *)(a).items, (const void *)(b).items, \
                                                     (a).count * sizeof *(a).items) == 0))

static bool same_layout(const Frame *a, const Frame *b) {
    return memcmp(&a->window, &b->window, sizeof a->window) == 0 &&
           memcmp(&a->viewport, &b->viewport, sizeof a->viewport) == 0;
}

static bool same_contents(const Frame *a, const Frame *b) {
    return a->retirements == b->retirements && a->list.background == b->list.background &&
           SAME_ITEMS(a->list.commands, b->list.commands) && SAME_ITEMS(a->list.regions, b->list.regions) &&
           SAME_ITEMS(a->revisions, b->revisions) && SAME_ITEMS(a->list.polygons, b->list.polygons) &&
           SAME_ITEMS(a->list.points, b->list.points);
}

static void for_each_bitmap(const Frame *frame, void (*visit)(const Bitmap *bitmap)) {
    for (size_t i = 0; i < frame->list.regions.count; i++) visit(frame->list.regions.items[i].bitmap);
}

bool display_present(Display *display) {
    Frame *frame = display->next;
    if (pixel_box_is_empty(frame->viewport)) return false;
    reductions_apply(&display->reductions, &frame->list);
    note_revisions(frame);
    bool holds_last_frame = !window_take_damage(display->backend->window) && display->holds_shown_frame &&
                            same_layout(frame, display->shown);
    if (holds_last_frame && !display->uncapped && same_contents(frame, display->shown)) return false;
    for_each_bitmap(frame, bitmap_lock);
    display->backend->start(display->backend, &frame->list, frame->viewport, holds_last_frame);
    display->next = display->shown;
    display->shown = frame;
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

bool display_capture(Display *display, const DrawList *list, uint32_t *pixels, Error *error) {
    (void)error;
    display_finish(display);
    Reductions passing = {0};
    DrawList reduced = {0};
    draw_list_copy(&reduced, list);
    reductions_apply(display ? &display->reductions : &passing, &reduced);
    if (display)
        display->backend->capture(display->backend, &reduced, pixels);
    else
        cpu_capture(&reduced, pixels);
    draw_list_free(&reduced);
    reductions_free(&passing);
    return true;
}
