#include "app/backend.h"

#include "base/memory.h"
#include "platform/processors.h"
#include "render/cpu/cpu_renderer.h"

#include <string.h>

typedef struct CpuBackend {
    Backend base;
    CpuRenderer *renderer;
    PixelView pixels;
    PixelBox viewport;
    bool shows_whole_window;
    Damage damage;
} CpuBackend;

static PixelSize prepare(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    cpu->pixels = window_pixels(backend->window);
    return (PixelSize){cpu->pixels.width, cpu->pixels.height};
}

static void start(Backend *backend, const DrawFrame *frame, PixelBox viewport, bool holds_last_frame) {
    CpuBackend *cpu = (CpuBackend *)backend;
    PixelView view = cpu->pixels;
    cpu->viewport = viewport;
    cpu->shows_whole_window = !holds_last_frame;
    if (!holds_last_frame && (frame->width < view.width || frame->height < view.height))
        memset(view.pixels, 0, (size_t)view.stride * (size_t)view.height * sizeof *view.pixels);
    uint32_t *corner = view.pixels + (ptrdiff_t)viewport.top * view.stride + viewport.left;
    cpu_renderer_start(cpu->renderer, frame, corner, view.stride, holds_last_frame);
}

static void finish(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    const Damage *drawn = cpu_renderer_finish(cpu->renderer);
    if (cpu->shows_whole_window) {
        window_show_pixels(backend->window, &(PixelBox){0, 0, cpu->pixels.width, cpu->pixels.height}, 1);
        return;
    }
    int x = cpu->viewport.left, y = cpu->viewport.top;
    array_resize(&cpu->damage, drawn->count);
    for (size_t i = 0; i < drawn->count; i++) {
        PixelBox box = drawn->items[i];
        cpu->damage.items[i] = (PixelBox){box.left + x, box.top + y, box.right + x, box.bottom + y};
    }
    window_show_pixels(backend->window, cpu->damage.items, cpu->damage.count);
}

void cpu_capture(const DrawFrame *frame, uint32_t *pixels) {
    CpuRenderer *renderer = cpu_renderer_create(useful_thread_count(), NULL);
    cpu_renderer_start(renderer, frame, pixels, frame->width, false);
    cpu_renderer_finish(renderer);
    cpu_renderer_destroy(renderer);
}

static void capture(Backend *backend, const DrawFrame *frame, uint32_t *pixels) {
    (void)backend;
    cpu_capture(frame, pixels);
}

static void close_backend(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    cpu_renderer_destroy(cpu->renderer);
    window_close(backend->window);
    array_free(&cpu->damage);
    free(cpu);
}

Backend *cpu_backend_open(PixelSize size, Error *error) {
    Window *window = window_open(size, false, error);
    if (!window) return NULL;
    CpuBackend *cpu = memory_zeroed(1, sizeof *cpu);
    cpu->base = (Backend){window, "cpu", prepare, start, finish, capture, close_backend};
    cpu->renderer = cpu_renderer_create(useful_thread_count(), NULL);
    return &cpu->base;
}
