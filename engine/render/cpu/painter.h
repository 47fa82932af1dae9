/* The code that paints into a tile, built from kernels.h once for each instruction set. All of the builds
 * give the same pixels. */
#pragma once

#include "render/cpu/tile.h"

typedef void PaintImage(Tile *tile, const DrawInstance *instance, const Quad *quad, const PixelView *texels);

typedef struct Painter {
    const char *name;
    void (*paint_shape)(Tile *tile, const DrawInstance *instance, const Quad *quad);
    PaintImage *copy_image, *sample_image; /* For FIT_TEXELS, and for the rest. */
    void (*paint_strip)(Tile *tile, const Strip *strip, const Edge *edges);
    void (*blend_layer)(Tile *tile, const Tile *layer, PixelBox bounds, Material material,
                        const DrawMask *masks);
    void (*blend_stack)(Tile *tile);
    void (*clear)(Tile *tile, uint32_t color);
    void (*copy_rows)(const Tile *tile, const PixelView *target); /* Which is as wide as a tile. */
} Painter;

extern const Painter portable_painter, avx2_painter;
