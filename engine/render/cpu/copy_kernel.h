/* Images with one texel to each pixel. */
#pragma once

#include "render/cpu/walk.h"

typedef struct CopyBrush {
    Ints reversed;
    const uint32_t *texels;
    ptrdiff_t origin, stride; /* The index of the texel under the tile's first pixel, and the step down. */
    ptrdiff_t column;         /* That of the column's leftmost texel in the tile's first row. */
    LaneSet lanes;
    uint32_t tint;
    bool is_mirrored;
} CopyBrush;

KERNEL void begin_copy_column(void *brush, int x, int count) {
    CopyBrush *copy = brush;
    copy->column = copy->origin + (copy->is_mirrored ? 1 - x - count : x);
    copy->lanes = first_lanes(count);
    copy->reversed = count - 1 - lane_numbers();
}

KERNEL Pixels shade_copy(const void *brush, int y) {
    const CopyBrush *copy = brush;
    Pixels pixels = lanes_load_some(copy->texels + (copy->column + y * copy->stride), copy->lanes);
    return tinted(copy->is_mirrored ? lanes_pick(pixels, copy->reversed) : pixels, copy->tint);
}

static inline void copy_image(Tile *tile, const DrawCommand *command, const Footprint *footprint,
                              const PixelView *texels) {
    Area area;
    if (!find_area(&area, tile, &footprint->bounds)) return;
    ptrdiff_t x = tile->box.left - (int)(footprint->center_x - footprint->half_width);
    ptrdiff_t y = tile->box.top - (int)(footprint->center_y - footprint->half_height);
    bool flip_x = command->flags & DRAW_FLIP_X, flip_y = command->flags & DRAW_FLIP_Y;
    CopyBrush brush;
    brush.texels = texels->pixels;
    brush.origin =
        (flip_y ? texels->height - 1 - y : y) * texels->stride + (flip_x ? texels->width - 1 - x : x);
    brush.stride = flip_y ? -texels->stride : texels->stride;
    brush.tint = footprint->color;
    brush.is_mirrored = flip_x;
    paint_area(tile, &area, (Shader){begin_copy_column, shade_copy}, &brush);
}
