#include "app/backend.h"

#include "base/memory.h"
#include "platform/processors.h"
#include "render/gpu/gpu_renderer.h"

typedef struct GpuBackend {
    Backend base;
    GpuRenderer *renderer;
    bool has_started;
    Bitmap cpu_picture;
    DrawFrame fallback;
} GpuBackend;

/* Whether there is a renderer on a working context. */
static bool follow_context(GpuBackend *gpu) {
    ContextState state = window_take_context_state(gpu->base.window);
    if (state == CONTEXT_NEW) {
        Error unused; /* It fails only if this context has been lost too, and then another follows. */
        gpu_renderer_destroy(gpu->renderer);
        gpu->renderer = gpu_renderer_create(window_gl_function, useful_thread_count(), false, &unused);
    }
    return state != CONTEXT_LOST && gpu->renderer;
}

static PixelSize prepare(Backend *backend) {
    return follow_context((GpuBackend *)backend) ? window_pixel_size(backend->window) : (PixelSize){0};
}

/* A frame with an image that this GPU cannot hold is drawn by the CPU, and shown as one picture. */
static const DrawFrame *draw_on_cpu(GpuBackend *gpu, const DrawFrame *frame) {
    Bitmap *picture = &gpu->cpu_picture;
    picture->pixels =
        memory_resize(picture->pixels, (size_t)frame->width * (size_t)frame->height, sizeof *picture->pixels);
    picture->width = frame->width;
    picture->height = frame->height;
    picture->revision = bitmap_new_revision();
    cpu_capture(frame, picture->pixels);
    frame_begin_cleared(&gpu->fallback, frame->width, frame->height, COLOR_BLACK);
    *array_push(&gpu->fallback.regions) = (DrawRegion){picture, 0, 0, frame->width, frame->height};
    *array_push(&gpu->fallback.instances) = (DrawInstance){.width = (float)frame->width,
                                                           .height = (float)frame->height,
                                                           .color = COLOR_WHITE,
                                                           .shape = DRAW_IMAGE};
    frame_add_run(&gpu->fallback, 1, (PixelBox){0, 0, frame->width, frame->height}, (Material){0});
    return &gpu->fallback;
}

static void start(Backend *backend, const DrawFrame *frame, bool holds_last_frame) {
    (void)holds_last_frame;
    GpuBackend *gpu = (GpuBackend *)backend;
    gpu->has_started = gpu_renderer_start(gpu->renderer, frame) ||
                       gpu_renderer_start(gpu->renderer, draw_on_cpu(gpu, frame));
}

static void finish(Backend *backend) {
    GpuBackend *gpu = (GpuBackend *)backend;
    if (!gpu->has_started) return;
    gpu_renderer_finish(gpu->renderer);
    window_swap(backend->window);
}

static void capture(Backend *backend, const DrawFrame *frame, uint32_t *pixels) {
    GpuBackend *gpu = (GpuBackend *)backend;
    if (!follow_context(gpu) || !gpu_renderer_start(gpu->renderer, frame) ||
        !gpu_renderer_finish_into(gpu->renderer, pixels))
        cpu_capture(frame, pixels);
}

/* A context that is lost, even while it compiles, says nothing of the file. */
static bool check_shader(Backend *backend, const ShaderFile *file, Error *error) {
    GpuBackend *gpu = (GpuBackend *)backend;
    return !follow_context(gpu) || gpu_renderer_check_shader(gpu->renderer, file, error) ||
           !follow_context(gpu);
}

/* The context is not followed here, since a frame may be under way. Calls to a lost one do nothing. */
static double upload_ahead(Backend *backend, const Bitmap *bitmap) {
    GpuBackend *gpu = (GpuBackend *)backend;
    return gpu->renderer ? gpu_renderer_upload_ahead(gpu->renderer, bitmap) : 1;
}

static void close_backend(Backend *backend) {
    GpuBackend *gpu = (GpuBackend *)backend;
    gpu_renderer_destroy(gpu->renderer);
    window_close(backend->window);
    frame_free(&gpu->fallback);
    bitmap_free(&gpu->cpu_picture);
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
    gpu->base = (Backend){window,  "gpu",         prepare,      start,        finish,
                          capture, close_backend, check_shader, upload_ahead, .uploads_at_start = true};
    gpu->renderer = renderer;
    gpu->cpu_picture.id = bitmap_new_id();
    return &gpu->base;
}
