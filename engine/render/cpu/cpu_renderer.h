/* Draws frames into memory, a tile at a time on several threads. The pixels are the same at any thread count.
 */
#pragma once

#include "base/pixels.h"
#include "render/frame/frame.h"

typedef struct CpuRenderer CpuRenderer;
typedef struct Painter Painter;

/* The parts of the screen that a frame changed. */
typedef ARRAY(PixelBox) Damage;

/* The painters that this processor can run, fastest first, then NULL. */
const Painter *usable_painter(size_t index);

/* With no painter it takes the fastest. */
CpuRenderer *cpu_renderer_create(int thread_count, const Painter *painter);
void cpu_renderer_destroy(CpuRenderer *renderer);

/* Starts drawing into the screen's `pixels`, whose rows begin `stride` pixels apart. The frame, its bitmaps'
 * pixels and the screen must be left alone until cpu_renderer_finish. If the screen `holds_last_frame`, tiles
 * that would come out the same are skipped. */
void cpu_renderer_start(CpuRenderer *renderer, const DrawFrame *frame, uint32_t *pixels, int stride,
                        bool holds_last_frame);

/* cpu_renderer_start in two halves. Until the second, the screen is not touched, and the last frame's damage
 * stays valid. */
void cpu_renderer_start_sorting(CpuRenderer *renderer, const DrawFrame *frame, uint32_t *pixels, int stride,
                                bool holds_last_frame);
void cpu_renderer_start_painting(CpuRenderer *renderer);

/* Helps to draw the rest. The result is valid until the next frame. */
const Damage *cpu_renderer_finish(CpuRenderer *renderer);
