/* Arithmetic on premultiplied pixels, and the walk over a tile's open pixels that every kernel shares. */
#pragma once

#include "render/cpu/lanes.h"
#include "render/cpu/tile.h"

KERNEL Channels even_channels(Pixels pixels) {
    return (Channels)pixels & 0xff;
}

KERNEL Channels odd_channels(Pixels pixels) {
    return (Channels)pixels >> 8;
}

/* A number for each pixel, set beside both of its channels. */
KERNEL Channels paired(Pixels numbers) {
    return (Channels)(numbers | numbers << 16);
}

/* Joins channels that are 256 times too large. */
KERNEL Pixels joined(Channels even, Channels odd) {
    return (Pixels)(even >> 8 | (odd & 0xff00));
}

/* Multiplies by factors from 0 to 255, which stand for 0 to 1, rounding to nearest. */
KERNEL Pixels multiplied(Pixels pixels, Channels even_factors, Channels odd_factors) {
    Channels even = even_channels(pixels) * even_factors + 128,
             odd = odd_channels(pixels) * odd_factors + 128;
    return joined(even + (even >> 8), odd + (odd >> 8));
}

KERNEL Pixels faded(Pixels pixels, Pixels alpha) {
    return multiplied(pixels, paired(alpha), paired(alpha));
}

KERNEL Pixels covered(Pixels pixels, Floats coverage) {
    return faded(pixels, (Pixels)truncated(coverage * 255 + 0.5F));
}

KERNEL Pixels tinted(Pixels pixels, uint32_t tint) {
    if (tint == COLOR_WHITE) return pixels;
    return multiplied(pixels, even_channels(same_pixels(tint)), odd_channels(same_pixels(tint)));
}

/* `share` is how much of `b`, from 0 to 256. */
KERNEL Pixels mixed(Pixels a, Pixels b, Channels share) {
    Channels rest = 256 - share;
    return joined(even_channels(a) * rest + even_channels(b) * share + 128,
                  odd_channels(a) * rest + odd_channels(b) * share + 128);
}

KERNEL void blend_over(uint32_t *target, Pixels pixels) {
    lanes_store(target, lanes_add_saturated(pixels, faded(lanes_load(target), ~pixels >> 24)));
}

/* The pixels of a tile that a command may touch: in each of `rows`, the `columns`, narrowed to the run from
 * `first` to `end` if the shape `is_slanted`. */
typedef struct Area {
    uint64_t rows, columns;
    bool is_slanted;
    int32_t first[TILE_SIZE + MOST_LANES], end[TILE_SIZE + MOST_LANES];
} Area;

/* Sets the area to the part of `bounds` in the tile. False if all of that is closed. */
KERNEL bool find_area(Area *area, const Tile *tile, PixelBox bounds) {
    PixelBox box = pixel_box_intersect(bounds, tile->box);
    area->columns = bit_range(box.left - tile->box.left, box.right - tile->box.left);
    area->rows = bit_range(box.top - tile->box.top, box.bottom - tile->box.top) & tile->open_rows;
    area->is_slanted = false;
    return area->rows && area->columns;
}

/* Gives the pixels from (x, y) of the tile rightwards. Those outside `lanes` will be ignored. */
typedef Pixels Shader(const void *brush, int x, int y, LaneSet lanes);

KERNEL void walk_area(Tile *tile, const Area *area, Shader *shade, const void *brush, bool topmost_first) {
    size_t stacked = tile->stacked;
    uint64_t closed_rows = 0;
    for (uint64_t rows = area->rows; rows; rows &= rows - 1) {
        int y = __builtin_ctzll(rows);
        uint64_t open = tile->open[y], wanted = open & area->columns;
        if (area->is_slanted) wanted &= bit_range(area->first[y], area->end[y]);
        while (wanted) {
            int x = __builtin_ctzll(wanted), place = y * TILE_SIZE + x;
            LaneSet lanes = (LaneSet)(wanted >> x) & ALL_LANES;
            wanted &= ~((uint64_t)ALL_LANES << x);
            Pixels pixels = lanes_select(lanes, shade(brush, x, y, lanes), same_pixels(0));
            if (!topmost_first) {
                blend_over(tile->pixels + place, pixels);
                continue;
            }
            LaneSet opaque = lanes_equal(pixels >> 24, same_pixels(255));
            lanes_store(tile->pixels + place, lanes_select(opaque, pixels, lanes_load(tile->pixels + place)));
            open &= ~((uint64_t)opaque << x);
            pixels = lanes_select(opaque, same_pixels(0), pixels);
            lanes_store(tile->stack + stacked, pixels);
            tile->stack_places[stacked / LANES] = (uint16_t)place;
            stacked += (size_t)(lanes_equal(pixels, same_pixels(0)) != ALL_LANES) * LANES;
        }
        tile->open[y] = open;
        closed_rows |= (uint64_t)!open << y;
    }
    tile->stacked = stacked;
    tile->open_rows &= ~closed_rows;
}

KERNEL void paint_area(Tile *tile, const Area *area, Shader *shade, const void *brush) {
    if (tile->topmost_first)
        walk_area(tile, area, shade, brush, true);
    else
        walk_area(tile, area, shade, brush, false);
}

static inline void blend_stack(Tile *tile) {
    for (size_t stacked = tile->stacked; stacked;) {
        stacked -= LANES;
        blend_over(tile->pixels + tile->stack_places[stacked / LANES], lanes_load(tile->stack + stacked));
    }
}
