/* The loop over a tile's open pixels that every kernel shares. It goes down columns one vector wide, so that
 * what depends on x alone is worked out once. */
#pragma once

#include "base/maths.h"
#include "render/cpu/blend.h"
#include "render/cpu/tile.h"

/* The space between two parallel lines: at x, the rows within `reach` of `middle + slope * x`. */
typedef struct Slab {
    double middle, slope, reach;
} Slab;

/* What an instance may touch, in the tile's coordinates. */
typedef struct Area {
    PixelBox box;
    bool is_slanted; /* Then only where both slabs cross the box. */
    Slab slabs[2];
    Vector center;
    double radius; /* If above 0, only within that distance of the centre. */
} Area;

/* Gives the colours of one kind of instance, a vector at a time, from a state of its own type. */
typedef struct Shader {
    /* Readies the state for `count` pixels from `x` rightwards. */
    void (*begin_column)(void *state, int x, int count);
    /* Lanes past the count are ignored. */
    Pixels (*shade)(const void *state, int y);
} Shader;

/* The rows from `top` to `bottom` that have any of `columns` open. */
KERNEL uint64_t open_rows(const Tile *tile, uint64_t columns, int top, int bottom) {
    uint64_t rows = 0;
    for (int y = top & -(LANES / 2); y < bottom; y += LANES / 2)
        rows |= (uint64_t)words_having(tile->open + y, columns) << y;
    return rows & bit_range(top, bottom);
}

/* Sets the area to the part of `bounds` in the tile. False if all of that is closed. */
KERNEL bool find_area(Area *area, const Tile *tile, const PixelBox *bounds) {
    PixelBox box = pixel_box_intersect(*bounds, tile->box);
    box = (PixelBox){box.left - tile->box.left, box.top - tile->box.top, box.right - tile->box.left,
                     box.bottom - tile->box.top};
    static const Area blank; /* GCC would zero a literal of this size with a slow string instruction. */
    *area = blank;
    area->box = box;
    if (tile->is_all_open) return !pixel_box_is_empty(box);
    return open_rows(tile, bit_range(box.left, box.right), box.top, box.bottom) != 0;
}

KERNEL uint64_t rows_to_paint(const Tile *tile, const Area *area, int x, int count) {
    int top = area->box.top, bottom = area->box.bottom;
    for (int i = 0; area->is_slanted && i < 2; i++) {
        const Slab *slab = &area->slabs[i];
        double half = (count - 1) / 2.0, middle = slab->middle + slab->slope * (x + half);
        double reach = slab->reach + fabs(slab->slope) * half;
        top = (int)clamp(middle - reach + 1, top, TILE_SIZE);
        bottom = (int)clamp(middle + reach + 1, 0, bottom);
    }
    if (area->radius > 0) {
        double across = greater(greater(x - area->center.x, area->center.x - (x + count - 1)), 0);
        double reach = sqrt(greater(area->radius * area->radius - across * across, 0));
        top = (int)clamp(area->center.y - reach + 1, top, TILE_SIZE);
        bottom = (int)clamp(area->center.y + reach + 1, 0, bottom);
    }
    return open_rows(tile, (uint64_t)first_lanes(count) << x, top, bottom);
}

KERNEL void paint_column_topmost_first(Tile *tile, uint64_t rows, int x, LaneSet lanes, Shader shader,
                                       const void *state) {
    size_t stacked = tile->stacked;
    int closed = 0;
    for (; rows; rows &= rows - 1) {
        size_t y = (size_t)__builtin_ctzll(rows), place = y * TILE_SIZE + (size_t)x;
        uint64_t open = tile->open[y];
        Pixels pixels = shader.shade(state, (int)y) & lanes_mask((LaneSet)(open >> x) & lanes);
        Pixels opaque = (Pixels)(pixels >> 24 == 255), translucent = pixels & ~opaque;
        lanes_store(tile->pixels + place, lanes_select(opaque, pixels, lanes_load(tile->pixels + place)));
        tile->open[y] = open ^ (uint64_t)lanes_set(opaque) << x;
        closed += __builtin_popcount(lanes_set(opaque));
        lanes_store(tile->stack + stacked, translucent);
        tile->stack_places[stacked / LANES] = (uint16_t)place;
        stacked += (size_t)(lanes_set((Pixels)(translucent == 0)) != ALL_LANES) * LANES;
    }
    tile->stacked = stacked;
    tile->open_count -= closed;
}

KERNEL void paint_column_bottommost_first(Tile *tile, uint64_t rows, int x, LaneSet lanes, Shader shader,
                                          const void *state) {
    for (; rows; rows &= rows - 1) {
        size_t y = (size_t)__builtin_ctzll(rows);
        Pixels pixels = shader.shade(state, (int)y) & lanes_mask((LaneSet)(tile->open[y] >> x) & lanes);
        blend_over(tile->pixels + y * TILE_SIZE + x, pixels);
    }
}

KERNEL void paint_area(Tile *tile, const Area *area, Shader shader, void *state) {
    for (int x = area->box.left; x < area->box.right; x += LANES) {
        int count = lesser_int(area->box.right - x, LANES);
        uint64_t rows = rows_to_paint(tile, area, x, count);
        if (!rows) continue;
        shader.begin_column(state, x, count);
        if (tile->topmost_first)
            paint_column_topmost_first(tile, rows, x, first_lanes(count), shader, state);
        else
            paint_column_bottommost_first(tile, rows, x, first_lanes(count), shader, state);
    }
}

/* For a box that is all open, and at least a vector wide. The last column may overlap the one before. */
KERNEL void overwrite_area(Tile *tile, PixelBox box, uint32_t color) {
    for (int x = box.left; x < box.right; x += LANES) {
        uint32_t *place = tile->pixels + box.top * TILE_SIZE + lesser_int(x, box.right - LANES);
        for (int y = box.top; y < box.bottom; y++, place += TILE_SIZE) lanes_store(place, same_pixels(color));
    }
}

/* One opaque colour needs neither blending nor the stack. */
KERNEL void fill_area(Tile *tile, PixelBox box, uint32_t color) {
    if (tile->is_all_open && box.right - box.left >= LANES) {
        overwrite_area(tile, box, color);
        return;
    }
    uint64_t columns = bit_range(box.left, box.right);
    int closed = 0;
    for (int y = box.top; y < box.bottom; y++) {
        uint64_t open = tile->open[y] & columns;
        for (int x = box.left; x < box.right; x += LANES) {
            uint32_t *place = tile->pixels + y * TILE_SIZE + x;
            lanes_store(
                place, lanes_select(lanes_mask((LaneSet)(open >> x)), same_pixels(color), lanes_load(place)));
        }
        if (!tile->topmost_first) continue;
        tile->open[y] ^= open;
        closed += __builtin_popcountll(open);
    }
    tile->open_count -= closed;
}

static inline void blend_stack(Tile *tile) {
    for (size_t stacked = tile->stacked; stacked;) {
        stacked -= LANES;
        unsigned place = tile->stack_places[stacked / LANES];
        Pixels pixels = lanes_load(tile->stack + stacked);
        if (__builtin_expect(place < TILE_AREA, 1))
            blend_over(tile->pixels + place, pixels);
        else
            blend_as((BlendMode)(place >> PLACE_BITS), tile->pixels + place % TILE_AREA, pixels);
    }
}

static inline void clear_tile(Tile *tile, uint32_t color) {
#pragma GCC unroll 4
    for (int at = 0; at < TILE_AREA; at += LANES) lanes_store(tile->pixels + at, same_pixels(color));
}

/* The target is seldom in a cache, so the rows to come are asked for early. */
static inline void copy_rows(const Tile *tile, const PixelView *target) {
    enum { ROWS_AHEAD = 8, LINE_PIXELS = 16 };
    uint32_t *row = target->pixels;
    ptrdiff_t stride = target->stride;
    for (int y = 0, height = target->height; y < height; y++) {
        for (int x = 0; y + ROWS_AHEAD < height && x < TILE_SIZE; x += LINE_PIXELS)
            __builtin_prefetch(row + (y + ROWS_AHEAD) * stride + x, 1);
#pragma GCC unroll 16
        for (int x = 0; x < TILE_SIZE; x += LANES)
            lanes_store(row + y * stride + x, lanes_load(tile->pixels + y * TILE_SIZE + x));
    }
}
