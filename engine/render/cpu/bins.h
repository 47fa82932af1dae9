/* A run of a frame's instances, sorted by the tiles that they touch. */
#pragma once

#include "render/cpu/tile.h"

/* An item is the index of an instance or, with this bit, of a strip. */
#define ITEM_IS_STRIP 0x80000000U

/* A region's pixels, noted when a frame starts so that no worker reads a Bitmap. */
typedef struct Source {
    PixelView texels;
    uint64_t hash;
} Source;

typedef struct Bin {
    ARRAY(uint32_t) items; /* Bottommost first. */
    uint64_t hash;         /* Of all that decides how they look. */
    size_t opaque_count;   /* How many of them may hide what lies behind. */
} Bin;

/* Zeroed, it is empty. */
typedef struct Bins {
    ARRAY(Bin) tiles; /* Row after row. It never shrinks. */
    Strips strips;
} Bins;

static inline int tiles_across(int pixels) {
    return (pixels + TILE_SIZE - 1) / TILE_SIZE;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

Source source_of(const DrawRegion *region);

/* Replaces the contents with the instances from `first` up to `end`. There is a source for each region. */
void bins_fill(Bins *bins, const DrawFrame *frame, const Source *sources, size_t first, size_t end);
void bins_free(Bins *bins);
