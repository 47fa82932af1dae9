#pragma once

#include "render/cpu/coverage.h"
#include "render/cpu/shape_kernels.h"

typedef struct StripState {
    Coverage coverage;
    int left, top; /* Where the coverage begins in the tile. */
    int column;
    uint32_t color;
    BoxState glow;
} StripState;

KERNEL void begin_strip_column(void *state, int x, int count) {
    (void)count;
    StripState *strip = state;
    strip->column = x - strip->left;
}

KERNEL Floats strip_coverage(const StripState *strip, int y) {
    Floats winding = (Floats)lanes_load(&strip->coverage.rows[y - strip->top][strip->column]);
    return lanes_clamp(lanes_abs(winding), 0, 1);
}

KERNEL Pixels shade_strip(const void *state, int y) {
    return covered(same_pixels(((const StripState *)state)->color), strip_coverage(state, y));
}

KERNEL void begin_glowing_strip_column(void *state, int x, int count) {
    begin_strip_column(state, x, count);
    begin_box_column(&((StripState *)state)->glow, x, count);
}

KERNEL Pixels shade_glowing_strip(const void *state, int y) {
    const StripState *strip = state;
    return glowing(strip->color, strip_coverage(strip, y) * glow_strength(&strip->glow, y));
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
    if (!strip->glows) {
        paint_area(tile, &area, (Shader){begin_strip_column, shade_strip}, &state);
        return;
    }
    const Edge *glow = edges + strip->first_edge - GLOW_ENTRIES;
    begin_box(&state.glow, tile,
              &(Quad){.center_x = glow->x0, glow->y0, glow->x1, glow->y1, glow[1].x0, glow[1].y0});
    paint_area(tile, &area, (Shader){begin_glowing_strip_column, shade_glowing_strip}, &state);
}
