#include "app/backend.h"

#include "base/memory.h"
#include "platform/processors.h"
#include "render/cpu/cpu_renderer.h"

typedef struct CpuBackend {
    Backend base;
    CpuRenderer *renderer;
    PixelView pixels;
} CpuBackend;

static PixelSize prepare(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    cpu->pixels = window_pixels(backend->window);
    return (PixelSize){cpu->pixels.width, cpu->pixels.height};
}

static void start(Backend *backend, const DrawFrame *frame, bool holds_last_frame) {
    CpuBackend *cpu = (CpuBackend *)backend;
    cpu_renderer_start(cpu->renderer, frame, cpu->pixels.pixels, cpu->pixels.stride, holds_last_frame);
}

static void finish(Backend *backend) {
    const Damage *damage = cpu_renderer_finish(((CpuBackend *)backend)->renderer);
    window_show_pixels(backend->window, damage->items, damage->count);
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
    free(cpu);
}

Backend *cpu_backend_open(PixelSize size, Error *error) {
    Window *window = window_open(size, false, error);
    if (!window) return NULL;
    CpuBackend *cpu = memory_zeroed(1, sizeof *cpu);
    cpu->base =
        (Backend){window, "cpu", prepare, start, finish, capture, close_backend, .check_shader = NULL};
    cpu->renderer = cpu_renderer_create(useful_thread_count(), NULL);
    return &cpu->base;
}
