#include "app/backend.h"

#include "base/memory.h"
#include "platform/processors.h"
#include "render/cpu/cpu_renderer.h"

typedef struct CpuBackend {
    Backend base;
    CpuRenderer *renderer;
    PixelView pixels;
    const Damage *unshown; /* Of a frame that is finished; or NULL. */
} CpuBackend;

static PixelSize prepare(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    PixelView last = cpu->pixels;
    cpu->pixels = window_pixels(backend->window);
    if (last.pixels != cpu->pixels.pixels || last.width != cpu->pixels.width ||
        last.height != cpu->pixels.height)
        cpu->unshown = NULL; /* It has gone with the window's old pixels. */
    return (PixelSize){cpu->pixels.width, cpu->pixels.height};
}

static void show(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    if (cpu->unshown) window_show_pixels(backend->window, cpu->unshown->items, cpu->unshown->count);
    cpu->unshown = NULL;
}

/* Showing a frame is mostly waiting for the desktop, so other threads meanwhile sort the next. */
static void start(Backend *backend, const DrawFrame *frame, bool holds_last_frame) {
    CpuBackend *cpu = (CpuBackend *)backend;
    (cpu->unshown ? cpu_renderer_start_sorting : cpu_renderer_start)(cpu->renderer, frame, cpu->pixels.pixels,
                                                                     cpu->pixels.stride, holds_last_frame);
    if (!cpu->unshown) return;
    show(backend);
    cpu_renderer_start_painting(cpu->renderer);
}

static void finish(Backend *backend) {
    CpuBackend *cpu = (CpuBackend *)backend;
    cpu->unshown = cpu_renderer_finish(cpu->renderer);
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
    cpu->base = (Backend){window, "cpu", prepare, start, finish, capture, close_backend, .show = show};
    cpu->renderer = cpu_renderer_create(useful_thread_count(), NULL);
    return &cpu->base;
}
