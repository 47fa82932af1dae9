/* A slice of a pass's instances, sorted into bins: one for each tile, with the instances that touch it. */
#pragma once

#include "render/cpu/tile.h"

typedef struct BinItem {
    uint32_t index; /* Of an instance, or of a polygon's strip. */
    uint32_t run;   /* With ITEM_IS_STRIP added for a strip, and ITEM_NEEDS_LAYER if the run does. */
} BinItem;

#define ITEM_IS_STRIP 0x80000000U
#define ITEM_NEEDS_LAYER 0x40000000U
#define ITEM_RUN 0x3fffffffU

/* A region's pixels, noted when a frame starts so that no worker reads a Bitmap. */
typedef struct Source {
    PixelView texels;
    uint64_t hash;
} Source;

/* An opaque, upright rectangle costs its pixels, and any other item this much. A tile that costs less is
 * filled sooner than what is hidden in it could be found. */
enum { CHEAP_COST = 12 * TILE_AREA };

typedef struct Bin {
    ARRAY(BinItem) items; /* Bottommost first. */
    uint64_t hash;        /* Of all that decides how they look. */
    size_t opaque_count;  /* How many of them may hide what lies behind. */
    uint64_t cost;        /* Of painting them all: see CHEAP_COST. */
} Bin;

/* Zeroed, it is empty. */
typedef struct Bins {
    const DrawPass *pass;
    size_t first, end; /* The slice of instances. */
    ARRAY(Bin) tiles;  /* Row after row. It never shrinks. */
    Strips strips;
} Bins;

static inline int tiles_across(int pixels) {
    return (pixels + TILE_SIZE - 1) / TILE_SIZE;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

/* `size` is a multiple of 8. */
static inline uint64_t hash_words(uint64_t hash, const void *data, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)data + offset, sizeof word);
        hash = hash_add(hash, word);
    }
    return hash;
}

Source source_of(const DrawRegion *region);

/* Sorts the slice, which the caller has set, into the bins. There is a source for each region. */
void bins_fill(Bins *bins, const DrawFrame *frame, const Source *sources);
void bins_free(Bins *bins);
