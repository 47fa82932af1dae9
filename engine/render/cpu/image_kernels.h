/* Images. Every texel's coordinates are clamped to the region, so a neighbouring frame cannot bleed in. */
#pragma once

#include "render/cpu/shape_kernels.h"

typedef struct CopyBrush {
    const uint32_t *texels;
    ptrdiff_t origin,
        stride; /* The index of the texel under the tile's first pixel, and the step to the next row. */
    uint32_t tint;
} CopyBrush;

KERNEL Pixels shade_copy(const void *brush, int x, int y, LaneSet lanes) {
    const CopyBrush *copy = brush;
    return tinted(lanes_load_some(copy->texels + (copy->origin + y * copy->stride + x), lanes), copy->tint);
}

KERNEL void copy_texels(Tile *tile, const Area *area, const Placement *placement, const PixelView *texels,
                        bool flip_y) {
    int x = tile->box.left - (int)(placement->center_x - placement->half_width);
    int y = tile->box.top - (int)(placement->center_y - placement->half_height);
    ptrdiff_t stride = texels->stride, row = flip_y ? texels->height - 1 - y : y;
    CopyBrush brush = {texels->pixels, row * stride + x, flip_y ? -stride : stride, placement->color};
    paint_area(tile, area, shade_copy, &brush);
}

typedef struct SampleBrush {
    BoxBrush box;
    PixelView texels;
    float scale_x, scale_y; /* Texels to a pixel; negative if flipped. */
    bool is_smooth;
} SampleBrush;

KERNEL Ints nearest_texels(Floats offsets, float scale, int size) {
    return truncated(lanes_clamp(offsets * scale + ((float)size / 2 + NEAREST_BIAS), 0, (float)(size - 1)));
}

/* Pairs of neighbouring texels along one axis, and how much of the second to take, out of 256. */
typedef struct Taps {
    Ints first;
    Channels share;
} Taps;

KERNEL Taps linear_taps(Floats offsets, float scale, int size) {
    Floats position = lanes_clamp(offsets * scale + (float)(size - 1) / 2, 0, (float)(size - 1));
    Ints first = truncated(lanes_min(position, same_floats((float)greater_int(size - 2, 0))));
    return (Taps){first, paired((Pixels)(truncated(position * 256 + 0.5F) - first * 256))};
}

KERNEL Pixels shade_nearest(const void *brush, int x, int y, LaneSet lanes) {
    (void)lanes;
    const SampleBrush *image = brush;
    Points points = box_points(&image->box, x, y);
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

KERNEL Pixels shade_linear(const void *brush, int x, int y, LaneSet lanes) {
    (void)lanes;
    const SampleBrush *image = brush;
    const PixelView *texels = &image->texels;
    Points points = box_points(&image->box, x, y);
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

static inline void sample_texels(Tile *tile, Area *area, unsigned flags, const Placement *placement,
                                 const PixelView *texels) {
    SampleBrush brush = {
        .box = box_brush(tile, placement),
        .texels = *texels,
        .scale_x = (float)texels->width / (placement->half_width * (flags & DRAW_FLIP_X ? -2.0F : 2.0F)),
        .scale_y = (float)texels->height / (placement->half_height * (flags & DRAW_FLIP_Y ? -2.0F : 2.0F)),
        .is_smooth = placement->fit == FIT_SMOOTH,
    };
    slant_area(area, &brush.box);
    if (flags & DRAW_NEAREST || placement->fit == FIT_TEXELS)
        paint_area(tile, area, shade_nearest, &brush);
    else
        paint_area(tile, area, shade_linear, &brush);
}

static inline void paint_image(Tile *tile, const DrawCommand *command, const Placement *placement,
                               const PixelView *texels) {
    Area area;
    if (!find_area(&area, tile, placement->bounds)) return;
    if (placement->fit == FIT_TEXELS && !(command->flags & DRAW_FLIP_X))
        copy_texels(tile, &area, placement, texels, command->flags & DRAW_FLIP_Y);
    else
        sample_texels(tile, &area, command->flags, placement, texels);
}
