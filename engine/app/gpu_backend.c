#include "app/backend.h"

#include "base/memory.h"
#include "platform/processors.h"
#include "render/gpu/gpu_renderer.h"

typedef struct GpuBackend {
    Backend base;
    GpuRenderer *renderer;
    PixelSize size;
    PixelBox viewport;
    bool has_started;
    Bitmap relayed_frame;
    DrawList relay;
} GpuBackend;

static PixelSize prepare(Backend *backend) {
    GpuBackend *gpu = (GpuBackend *)backend;
    gpu->size = window_pixel_size(backend->window);
    return gpu->size;
}

/* A frame with an image that this GPU cannot hold is drawn by the CPU, and relayed as one picture. */
static const DrawList *relay(GpuBackend *gpu, const DrawList *list) {
    Bitmap *frame = &gpu->relayed_frame;
    frame->pixels =
        memory_resize(frame->pixels, (size_t)list->width * (size_t)list->height, sizeof *frame->pixels);
    frame->width = list->width;
    frame->height = list->height;
    frame->revision = bitmap_new_revision();
    cpu_capture(list, frame->pixels);
    draw_list_begin(&gpu->relay, list->width, list->height, COLOR_BLACK);
    *array_push(&gpu->relay.regions) = (DrawRegion){frame, 0, 0, list->width, list->height};
    *array_push(&gpu->relay.commands) = (DrawCommand){.width = (float)list->width,
                                                      .height = (float)list->height,
                                                      .color = COLOR_WHITE,
                                                      .shape = DRAW_IMAGE};
    return &gpu->relay;
}

static void start(Backend *backend, const DrawList *list, PixelBox viewport, bool holds_last_frame) {
    (void)holds_last_frame;
    GpuBackend *gpu = (GpuBackend *)backend;
    gpu->viewport = viewport;
    gpu->has_started =
        gpu_renderer_start(gpu->renderer, list) || gpu_renderer_start(gpu->renderer, relay(gpu, list));
}

static void finish(Backend *backend) {
    GpuBackend *gpu = (GpuBackend *)backend;
    if (!gpu->has_started) return;
    gpu_renderer_finish(gpu->renderer, gpu->viewport, gpu->size.height);
    window_swap(backend->window);
}

static void capture(Backend *backend, const DrawList *list, uint32_t *pixels) {
    GpuRenderer *renderer = ((GpuBackend *)backend)->renderer;
    if (!gpu_renderer_start(renderer, list) || !gpu_renderer_finish_into(renderer, pixels))
        cpu_capture(list, pixels);
}

static void close_backend(Backend *backend) {
    GpuBackend *gpu = (GpuBackend *)backend;
    gpu_renderer_destroy(gpu->renderer);
    window_close(backend->window);
    draw_list_free(&gpu->relay);
    bitmap_free(&gpu->relayed_frame);
    free(gpu);
}

Backend *gpu_backend_open(PixelSize size, bool vsync, bool needs_hardware, Error *error) {
    Window *window = window_open(size, true, error);
    GpuRenderer *renderer =
        window ? gpu_renderer_create(window_gl_function, useful_thread_count(), needs_hardware, error) : NULL;
    if (!renderer) {
        window_close(window);
        return NULL;
    }
    window_set_vsync(vsync);
    GpuBackend *gpu = memory_zeroed(1, sizeof *gpu);
    gpu->base = (Backend){window, "gpu", prepare, start, finish, capture, close_backend};
    gpu->renderer = renderer;
    gpu->relayed_frame.id = bitmap_new_id();
    return &gpu->base;
}
