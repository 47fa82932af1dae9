/* Draws frames with OpenGL 3.3 or ES 3.0, as instanced quads. Its context must stay current. */
#pragma once

#include "base/error.h"
#include "base/pixels.h"
#include "render/frame/frame.h"

typedef struct GpuRenderer GpuRenderer;

/* With `needs_hardware`, fails if OpenGL is itself software. */
GpuRenderer *gpu_renderer_create(void *(*find_function)(const char *name), int thread_count,
                                 bool needs_hardware, Error *error);

/* What it made in OpenGL goes with the context. */
void gpu_renderer_destroy(GpuRenderer *renderer);

/* Whether a game's shader compiles. No frame may be under way. */
bool gpu_renderer_check_shader(GpuRenderer *renderer, const ShaderFile *file, Error *error);

/* Uploads a piece of a bitmap that a later frame will draw, and returns the share that is done. */
double gpu_renderer_upload_ahead(GpuRenderer *renderer, const Bitmap *bitmap);

/* Uploads the frame's bitmaps, and has a worker start on its instances. The frame must be left alone until it
 * is finished by one of the next two. False, with nothing started, if the frame needs more than this GPU
 * holds.
 */
bool gpu_renderer_start(GpuRenderer *renderer, const DrawFrame *frame);

/* Draws the frame, with the window as its screen. */
void gpu_renderer_finish(GpuRenderer *renderer);

/* Draws into frame->width * frame->height `pixels` instead. False if the GPU has no room for them. */
bool gpu_renderer_finish_into(GpuRenderer *renderer, uint32_t *pixels);
