/* What is worked out from tile layers and kept while they stay the same. Entries are known by what a layer
 * holds and never by its address alone, so an edit, a reload, a rewind or another game needs to tell nobody.
 */
#pragma once

#include "render/frame/frame.h"
#include "scene/tile_layer.h"

/* A layer's instances over an area somewhat larger than what was in view. */
typedef struct TileBatch {
    uint64_t key; /* Of the layer, its scale and its tint. */
    uint64_t last_frame;
    Box area;    /* In pixels from the layer's origin. The instances are measured from its corner. */
    uint32_t id; /* 0 while the layer has only been noticed. */
    ARRAY(DrawInstance) instances;
    ARRAY(Cell) cells; /* The kinds of cell in the area. Those that show have the regions, in this order. */
    ARRAY(DrawPoint) sizes;
    uint64_t cell_looks; /* A hash of how those are drawn, but for their regions. */
} TileBatch;

/* A layer's solids that block light, within an area. Boxes that adjoin are merged. */
typedef struct TileBlockers {
    const TileLayer *layer; /* Only compared. */
    uint64_t key;
    uint64_t last_frame;
    Box area, asked, asked_before; /* What it holds; and what this frame and the last have needed. */
    ARRAY(TileSolid) solids;       /* By their tops. */
    double tallest;
} TileBlockers;

enum { TILE_CACHE_ENTRIES = 64 };

/* Zeroed, it is empty. */
typedef struct TileCache {
    uint64_t frame;
    ARRAY(TileBatch) batches; /* Each has at most TILE_CACHE_ENTRIES. */
    ARRAY(TileBlockers) blockers;
} TileCache;

/* Drops what the last frame did not use. */
void tile_cache_begin_frame(TileCache *cache);
void tile_cache_free(TileCache *cache);

/* Continues a hash with some bytes. */
uint64_t tile_cache_hash(uint64_t hash, const void *bytes, size_t size);

/* A hash of the layer's cells, grid and tile set. */
uint64_t tile_layer_key(const TileLayer *layer);

static inline bool box_holds(Box outer, Box inner) {
    return inner.left >= outer.left && inner.top >= outer.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}
