#pragma once

#include "render/cpu/coverage.h"
#include "render/cpu/walk.h"

typedef struct StripBrush {
    Coverage coverage;
    int left, top; /* Where the coverage begins in the tile. */
    int column;
    uint32_t color;
} StripBrush;

KERNEL void begin_strip_column(void *brush, int x, int count) {
    (void)count;
    StripBrush *strip = brush;
    strip->column = x - strip->left;
}

KERNEL Pixels shade_strip(const void *brush, int y) {
    const StripBrush *strip = brush;
    Floats winding = (Floats)lanes_load(&strip->coverage.rows[y - strip->top][strip->column]);
    return covered(same_pixels(strip->color), lanes_clamp(lanes_abs(winding), 0, 1));
}

static inline void paint_strip(Tile *tile, const Strip *strip, const Edge *edges) {
    Area area;
    if (!find_area(&area, tile, &strip->bounds)) return;
    PixelBox box = pixel_box_intersect(strip->bounds, tile->box);
    StripBrush brush;
    coverage_measure(&brush.coverage, box, edges + strip->first_edge, strip->edge_count);
    brush.left = area.box.left;
    brush.top = area.box.top;
    brush.color = strip->color;
    paint_area(tile, &area, (Shader){begin_strip_column, shade_strip}, &brush);
}
