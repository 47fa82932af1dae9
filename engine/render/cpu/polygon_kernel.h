#pragma once

#include "render/cpu/blend.h"
#include "render/cpu/coverage.h"

typedef struct StripBrush {
    Coverage coverage;
    int left, top; /* Where the coverage begins in the tile. */
    uint32_t color;
} StripBrush;

KERNEL Pixels shade_strip(const void *brush, int x, int y, LaneSet lanes) {
    (void)lanes;
    const StripBrush *strip = brush;
    Floats winding = (Floats)lanes_load(&strip->coverage.rows[y - strip->top][x - strip->left]);
    return covered(same_pixels(strip->color), lanes_clamp(lanes_abs(winding), 0, 1));
}

static inline void paint_strip(Tile *tile, const Strip *strip, const Edge *edges) {
    Area area;
    if (!find_area(&area, tile, strip->bounds)) return;
    PixelBox box = pixel_box_intersect(strip->bounds, tile->box);
    StripBrush brush;
    coverage_measure(&brush.coverage, box, edges + strip->first_edge, strip->edge_count);
    brush.left = box.left - tile->box.left;
    brush.top = box.top - tile->box.top;
    brush.color = strip->color;
    paint_area(tile, &area, shade_strip, &brush);
}
