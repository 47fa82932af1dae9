/* Scaled and turned images. Coordinates are clamped to the region, so a neighbouring frame cannot bleed in.
 */
#pragma once

#include "render/cpu/shape_kernels.h"

/* Below this many texels to a pixel, a column's texels fit in one vector. */
#define ENLARGED_SCALE 0.99F

/* Pairs of neighbouring texels along one axis, and how much of the second to take, out of 256. */
typedef struct Taps {
    Ints first;
    Channels share;
} Taps;

typedef struct SampleState {
    BoxState box;
    Taps columns; /* If enlarged: the column's texels, counted from `leftmost`, */
    const uint32_t *leftmost;
    LaneSet lanes; /* and as many as may be read from there. */
    PixelView texels;
    float scale_x, scale_y; /* Texels to a pixel; negative if flipped. */
    bool is_smooth;
} SampleState;

KERNEL Ints nearest_texels(Floats offsets, float scale, int size) {
    return truncated(lanes_clamp(offsets * scale + ((float)size / 2 + NEAREST_BIAS), 0, (float)(size - 1)));
}

KERNEL Taps linear_taps(Floats offsets, float scale, int size) {
    Floats position = lanes_clamp(offsets * scale + (float)(size - 1) / 2, 0, (float)(size - 1));
    Ints first = truncated(lanes_min(position, same_floats((float)greater_int(size - 2, 0))));
    return (Taps){first, paired((Pixels)(truncated(position * 256 + 0.5F) - first * 256))};
}

KERNEL Pixels shade_nearest(const void *state, int y) {
    const SampleState *image = state;
    Points points = box_points(&image->box, y);
    Ints columns = nearest_texels(points.x, image->scale_x, image->texels.width);
    Ints rows = nearest_texels(points.y, image->scale_y, image->texels.height);
    Pixels pixels =
        tinted(lanes_gather(image->texels.pixels, rows * image->texels.stride + columns), image->box.color);
    if (!image->is_smooth) return pixels;
    Ints inside =
        (lanes_abs(points.x) <= image->box.half_width) & (lanes_abs(points.y) <= image->box.half_height);
    return pixels & (Pixels)inside;
}

KERNEL Pixels mixed_along_row(const PixelView *texels, Ints indices, Channels share) {
    if (texels->width == 1) return lanes_gather(texels->pixels, indices);
    PixelPairs pairs = lanes_gather_pairs(texels->pixels, indices);
    return mixed(pairs.first, pairs.second, share);
}

KERNEL Pixels shade_linear(const void *state, int y) {
    const SampleState *image = state;
    const PixelView *texels = &image->texels;
    Points points = box_points(&image->box, y);
    Taps columns = linear_taps(points.x, image->scale_x, texels->width);
    Taps rows = linear_taps(points.y, image->scale_y, texels->height);
    Ints upper = rows.first * texels->stride + columns.first,
         lower = upper + (texels->height > 1 ? texels->stride : 0);
    Pixels pixels = mixed(mixed_along_row(texels, upper, columns.share),
                          mixed_along_row(texels, lower, columns.share), rows.share);
    pixels = tinted(pixels, image->box.color);
    if (!image->is_smooth) return pixels;
    return covered(pixels, box_coverage(points, image->box.half_width, image->box.half_height));
}

/* An unturned, enlarged image needs no gathering: one load holds all of a vector's texels. */
KERNEL void set_source_columns(SampleState *image, Ints columns, int end) {
    int leftmost = lesser_int(columns[0], columns[LANES - 1]);
    image->columns.first = columns - leftmost;
    image->leftmost = image->texels.pixels + leftmost;
    image->lanes = first_lanes(end - leftmost);
}

KERNEL Pixels enlarged_row(const SampleState *image, int offset) {
    return lanes_pick(lanes_load_some(image->leftmost + offset, image->lanes), image->columns.first);
}

KERNEL void begin_enlarged_nearest(void *state, int x, int count) {
    SampleState *image = state;
    begin_box_column(&image->box, x, count);
    set_source_columns(image, nearest_texels(image->box.across, image->scale_x, image->texels.width),
                       image->texels.width);
}

KERNEL Pixels shade_enlarged_nearest(const void *state, int y) {
    const SampleState *image = state;
    int row = nearest_texels(down_to(&image->box, y), image->scale_y, image->texels.height)[0];
    return tinted(enlarged_row(image, row * image->texels.stride), image->box.color);
}

KERNEL void begin_enlarged_linear(void *state, int x, int count) {
    SampleState *image = state;
    begin_box_column(&image->box, x, count);
    image->columns = linear_taps(image->box.across, image->scale_x, image->texels.width);
    set_source_columns(image, image->columns.first, image->texels.width - 1);
}

KERNEL Pixels shade_enlarged_linear(const void *state, int y) {
    const SampleState *image = state;
    Taps rows = linear_taps(down_to(&image->box, y), image->scale_y, image->texels.height);
    int upper = rows.first[0] * image->texels.stride, lower = upper + image->texels.stride;
    Pixels pixels = mixed(
        mixed(enlarged_row(image, upper), enlarged_row(image, upper + 1), image->columns.share),
        mixed(enlarged_row(image, lower), enlarged_row(image, lower + 1), image->columns.share), rows.share);
    return tinted(pixels, image->box.color);
}

static inline void sample_image(Tile *tile, const DrawInstance *instance, const Quad *quad,
                                const PixelView *texels) {
    Area area;
    if (!find_area(&area, tile, &quad->bounds)) return;
    SampleState state;
    begin_box(&state.box, tile, quad);
    state.texels = *texels;
    state.scale_x =
        (float)texels->width / (quad->half_width * (instance->flags & DRAW_FLIP_X ? -2.0F : 2.0F));
    state.scale_y =
        (float)texels->height / (quad->half_height * (instance->flags & DRAW_FLIP_Y ? -2.0F : 2.0F));
    state.is_smooth = quad->fit == FIT_SMOOTH;
    bool is_nearest = quad->filter == FILTER_NEAREST;
    if (!state.is_smooth && quad->cosine == 1 && fabsf(state.scale_x) < ENLARGED_SCALE && texels->width > 1 &&
        texels->height > 1) {
        if (is_nearest)
            paint_area(tile, &area, (Shader){begin_enlarged_nearest, shade_enlarged_nearest}, &state);
        else
            paint_area(tile, &area, (Shader){begin_enlarged_linear, shade_enlarged_linear}, &state);
        return;
    }
    slant_area(&area, &state.box);
    if (is_nearest)
        paint_area(tile, &area, (Shader){begin_box_column, shade_nearest}, &state);
    else
        paint_area(tile, &area, (Shader){begin_box_column, shade_linear}, &state);
}
