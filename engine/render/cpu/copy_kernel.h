/* Images with one texel to each pixel. */
#pragma once

#include "render/cpu/rasterize.h"

typedef struct CopyState {
    Ints reversed;
    const uint32_t *texels;
    ptrdiff_t origin, stride; /* The index of the texel under the tile's first pixel, and the step down. */
    ptrdiff_t column;         /* The index of the column's leftmost texel in the tile's first row. */
    LaneSet lanes;
    uint32_t tint;
    bool is_mirrored;
} CopyState;

KERNEL void begin_copy_column(void *state, int x, int count) {
    CopyState *copy = state;
    copy->column = copy->origin + (copy->is_mirrored ? 1 - x - count : x);
    copy->lanes = first_lanes(count);
    copy->reversed = count - 1 - lane_numbers();
}

KERNEL Pixels shade_copy(const void *state, int y) {
    const CopyState *copy = state;
    Pixels pixels = lanes_load_some(copy->texels + (copy->column + y * copy->stride), copy->lanes);
    return tinted(copy->is_mirrored ? lanes_pick(pixels, copy->reversed) : pixels, copy->tint);
}

static inline void copy_image(Tile *tile, const DrawInstance *instance, const Quad *quad,
                              const PixelView *texels) {
    Area area;
    if (!find_area(&area, tile, &quad->bounds)) return;
    ptrdiff_t x = tile->box.left - (int)(quad->center_x - quad->half_width);
    ptrdiff_t y = tile->box.top - (int)(quad->center_y - quad->half_height);
    bool flip_x = instance->flags & DRAW_FLIP_X, flip_y = instance->flags & DRAW_FLIP_Y;
    CopyState state;
    state.texels = texels->pixels;
    state.origin =
        (flip_y ? texels->height - 1 - y : y) * texels->stride + (flip_x ? texels->width - 1 - x : x);
    state.stride = flip_y ? -texels->stride : texels->stride;
    state.tint = quad->color;
    state.is_mirrored = flip_x;
    paint_area(tile, &area, (Shader){begin_copy_column, shade_copy}, &state);
}
