#pragma once

#include "render/cpu/coverage.h"
#include "render/cpu/rasterize.h"

typedef struct StripState {
    Coverage coverage;
    int left, top; /* Where the coverage begins in the tile. */
    int column;
    uint32_t color;
} StripState;

KERNEL void begin_strip_column(void *state, int x, int count) {
    (void)count;
    StripState *strip = state;
    strip->column = x - strip->left;
}

KERNEL Pixels shade_strip(const void *state, int y) {
    const StripState *strip = state;
    Floats winding = (Floats)lanes_load(&strip->coverage.rows[y - strip->top][strip->column]);
    return covered(same_pixels(strip->color), lanes_clamp(lanes_abs(winding), 0, 1));
}

static inline void paint_strip(Tile *tile, const Strip *strip, const Edge *edges) {
    Area area;
    if (!find_area(&area, tile, &strip->bounds)) return;
    PixelBox box = pixel_box_intersect(strip->bounds, tile->box);
    StripState state;
    coverage_measure(&state.coverage, box, edges + strip->first_edge, strip->edge_count);
    state.left = area.box.left;
    state.top = area.box.top;
    state.color = strip->color;
    paint_area(tile, &area, (Shader){begin_strip_column, shade_strip}, &state);
}
