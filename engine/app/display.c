#include "app/display.h"

#include "app/backend.h"
#include "assets/icon.h"
#include "base/memory.h"
#include "platform/clock.h"
#include "render/frame/mipmaps.h"
#include "render/frame/surface_copies.h"

#include <string.h>

enum { ICON_SIDE = 64 };

typedef struct WindowFrame {
    DrawFrame frame;
    ARRAY(uint64_t) revisions; /* Of each region's bitmap, when the frame was presented. */
    uint64_t retirements;      /* A renderer drops its copies of retired bitmaps only as it draws a frame. */
} WindowFrame;

struct Display {
    Backend *backend;
    DisplayMode mode;
    char *title;
    uint32_t *icon; /* May be NULL. */
    bool uncapped;
    WindowFrame frames[2];
    WindowFrame *next, *shown;
    SurfaceCopies copies;
    Mipmaps mipmaps;
    bool holds_shown_frame, is_drawing;
};

static Backend *open_backend(RendererChoice renderer, PixelSize size, bool uncapped, Error *error) {
    if (renderer == RENDERER_GPU) return gpu_backend_open(size, !uncapped, false, error);
    bool tries_opengl =
        renderer == RENDERER_ANY_OPENGL || (renderer == RENDERER_AUTO && desktop_may_have_gpu());
    Backend *gpu = tries_opengl ? gpu_backend_open(size, !uncapped, renderer == RENDERER_AUTO, error) : NULL;
    return gpu ? gpu : cpu_backend_open(size, error);
}

static void set_title(Display *display, const char *title) {
    if (!title) title = "enginejs";
    if (display->title && strcmp(title, display->title) == 0) return;
    free(display->title);
    display->title = memory_copy_string(title);
    window_set_title(display->backend->window, title);
}

/* It takes over a connection to the desktop, even if `backend` is NULL. */
static Display *create(Backend *backend) {
    if (!backend) {
        desktop_disconnect();
        return NULL;
    }
    Display *display = memory_zeroed(1, sizeof *display);
    *display = (Display){.backend = backend, .next = &display->frames[0], .shown = &display->frames[1]};
    return display;
}

static void show_window(const Display *display) {
    window_show(display->backend->window);
    if (display->mode.fullscreen) window_set_fullscreen(display->backend->window, true);
}

Display *display_open(const DisplayMode *mode, RendererChoice renderer, bool uncapped, Error *error) {
    if (!desktop_connect(error)) return NULL;
    Display *display =
        create(open_backend(renderer, letterbox_window_size(mode, desktop_size()), uncapped, error));
    if (!display) return NULL;
    display->mode = *mode;
    display->uncapped = uncapped;
    set_title(display, mode->title);
    show_window(display);
    return display;
}

static Display *open_hidden(bool off_screen) {
    if (!desktop_connect_unseen(off_screen)) return NULL;
    return create(gpu_backend_open((PixelSize){16, 16}, false, false, &(Error){0}));
}

Display *display_open_hidden(void) {
    Display *display = open_hidden(true);
    return display ? display : open_hidden(false);
}

bool display_use_opengl(Display *display) {
    Backend *old = display->backend;
    if (old->check_shader) return true;
    display_finish(display);
    Backend *gpu = gpu_backend_open(letterbox_window_size(&display->mode, desktop_size()), !display->uncapped,
                                    false, &(Error){0});
    if (!gpu) return false;
    window_take_place(gpu->window, old->window);
    old->close(old);
    window_make_current(gpu->window); /* SDL may have shown the old one's pixels with a context of its own. */
    display->backend = gpu;
    display->holds_shown_frame = false;
    window_set_title(gpu->window, display->title);
    if (display->icon) window_set_icon(gpu->window, display->icon, ICON_SIDE);
    show_window(display);
    return true;
}

bool display_check_shader(Display *display, const ShaderFile *file, Error *error) {
    display_finish(display);
    return display->backend->check_shader(display->backend, file, error);
}

double display_upload_ahead(Display *display, const Bitmap *bitmap, double deadline) {
    Backend *backend = display->backend;
    if (!backend->upload_ahead) return 1;
    double share = 0;
    do share = backend->upload_ahead(backend, bitmap);
    while (share < 1 && clock_now() < deadline);
    return share;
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
    surface_copies_free(&display->copies);
    mipmaps_free(&display->mipmaps);
    free(display->title);
    free(display->icon);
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

void display_set_icon(Display *display, const Bitmap *picture) {
    free(display->icon);
    display->icon = icon_from_bitmap(picture, ICON_SIDE);
    window_set_icon(display->backend->window, display->icon, ICON_SIDE);
}

static void for_each_bitmap(const DrawFrame *frame, void (*visit)(const Bitmap *bitmap)) {
    for (size_t i = 0; i < frame->regions.count; i++) visit(frame->regions.items[i].bitmap);
    for (size_t i = 0; i < frame->passes.count; i++)
        if (frame->passes.items[i].target) visit(frame->passes.items[i].target);
}

static void finish_drawing(Display *display) {
    if (!display->is_drawing) return;
    display->backend->finish(display->backend);
    for_each_bitmap(&display->shown->frame, bitmap_unlock);
    display->is_drawing = false;
}

DrawFrame *display_begin_frame(Display *display, Color background) {
    finish_drawing(display);
    PixelSize window = display->backend->prepare(display->backend);
    letterbox_begin_frame(&display->mode, window, background, &display->next->frame);
    return &display->next->frame;
}

static void note_revisions(WindowFrame *next) {
    next->retirements = bitmap_retirements();
    array_resize(&next->revisions, next->frame.regions.count);
    for (size_t i = 0; i < next->revisions.count; i++) {
        const Bitmap *bitmap = next->frame.regions.items[i].bitmap;
        next->revisions.items[i] = (uint64_t)bitmap->id << 32 | bitmap->revision;
    }
}

static bool look_the_same(const WindowFrame *a, const WindowFrame *b) {
    if (a->retirements != b->retirements || !frame_equals(&a->frame, &b->frame)) return false;
    return !a->revisions.count ||
           memcmp(a->revisions.items, b->revisions.items, a->revisions.count * sizeof(uint64_t)) == 0;
}

static bool start_drawing(Display *display) {
    WindowFrame *next = display->next;
    if (next->frame.width <= 0 || next->frame.height <= 0) return false;
    surface_copies_apply(&display->copies, &next->frame,
                         display->backend->uploads_at_start ? SURFACES_BORROWED : SURFACES_COPIED);
    mipmaps_apply(&display->mipmaps, &next->frame);
    note_revisions(next);
    bool holds_last_frame = !window_take_damage(display->backend->window) && display->holds_shown_frame;
    if (holds_last_frame && !display->uncapped && look_the_same(next, display->shown)) return false;
    for_each_bitmap(&next->frame, bitmap_lock);
    display->backend->start(display->backend, &next->frame, holds_last_frame);
    display->next = display->shown;
    display->shown = next;
    display->holds_shown_frame = display->is_drawing = true;
    return true;
}

bool display_present(Display *display) {
    if (start_drawing(display)) return true;
    display_finish(display);
    return false;
}

void display_finish(Display *display) {
    if (!display) return;
    finish_drawing(display);
    if (display->backend->show) display->backend->show(display->backend);
}

Vector display_to_canvas(const Display *display, Vector window_point) {
    const Window *window = display->backend->window;
    return letterbox_to_canvas(&display->mode, window_size(window), window_pixel_size(window), window_point);
}

Vector display_to_window(const Display *display, Vector canvas_point) {
    const Window *window = display->backend->window;
    return letterbox_to_window(&display->mode, window_size(window), window_pixel_size(window), canvas_point);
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

void display_capture(Display *display, DrawFrame *frame, uint32_t *pixels) {
    display_finish(display);
    Mipmaps temporary = {0};
    SurfaceCopies copies = {0};
    surface_copies_apply(&copies, frame, SURFACES_BORROWED);
    mipmaps_apply(display ? &display->mipmaps : &temporary, frame);
    if (display)
        display->backend->capture(display->backend, frame, pixels);
    else
        cpu_capture(frame, pixels);
    mipmaps_free(&temporary);
    surface_copies_free(&copies);
}
