/* A square of the target while it is painted, small enough to stay in the first-level cache.
 *
 * Instances come topmost first. An opaque pixel is final: it is written, and closed to all that lies behind,
 * which is then never sampled. Translucent pixels wait on a stack, to be blended bottommost first at the end.
 * Should the stack fill up, or little be opaque, what remains is blended straight into the open pixels,
 * bottommost first. Either way the result is exactly that of painting every instance in order. */
#pragma once

#include "render/frame/polygon_strips.h"
#include "render/frame/quad.h"

enum {
    TILE_SIZE = 64, /* A row's pixels are the bits of a uint64_t. */
    TILE_AREA = TILE_SIZE * TILE_SIZE,
    PLACE_BITS = 12, /* Of an index into a tile's pixels. */
    FEWEST_LANES = 4,
    MOST_LANES = 8,
    TILE_STACK_SIZE = 12 * TILE_AREA,
};

typedef struct Tile {
    _Alignas(32) uint32_t pixels[TILE_AREA + MOST_LANES];
    _Alignas(32) uint64_t open[TILE_SIZE]; /* The pixels that nothing opaque covers yet. */
    _Alignas(32) uint32_t stack[TILE_STACK_SIZE + MOST_LANES];
    size_t stacked; /* In pixels. */
    int open_count;
    PixelBox box;
    /* For each vector, an index into `pixels`, and above it a BlendMode. */
    uint16_t stack_places[TILE_STACK_SIZE / FEWEST_LANES + 1];
    bool topmost_first;
    bool is_all_open; /* Nothing has been painted topmost first. */
} Tile;

static inline bool tile_has_room_for_an_instance(const Tile *tile) {
    return tile->stacked + TILE_AREA <= TILE_STACK_SIZE;
}

/* Whether its instances go through layer_kernel.h. */
static inline bool needs_layer(Material material) {
    return material.blend > BLEND_ADDITIVE || material.flash || material.mask;
}

/* The run as its instances are painted on the layer. */
static inline DrawRun run_on_layer(DrawRun run) {
    run.material = (Material){.blend = run.material.blend == BLEND_LIGHT ? BLEND_ADDITIVE : BLEND_NORMAL,
                              .filter = run.material.filter};
    return run;
}

/* The bits from `first` up to but not including `end`. Unless that is none, both are from 0 to 64. */
static inline uint64_t bit_range(int first, int end) {
    return first < end ? ~(uint64_t)0 >> (64 - (end - first)) << first : 0;
}
