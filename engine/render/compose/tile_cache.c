#include "render/compose/tile_cache.h"

#include "base/random.h"

static void drop_unused(TileCache *cache) {
    for (size_t i = cache->batches.count; i-- > 0;) {
        TileBatch *batch = &cache->batches.items[i];
        if (batch->last_frame == cache->frame) continue;
        array_free(&batch->instances);
        array_free(&batch->cells);
        array_free(&batch->sizes);
        *batch = cache->batches.items[--cache->batches.count];
    }
    for (size_t i = cache->blockers.count; i-- > 0;) {
        TileBlockers *blockers = &cache->blockers.items[i];
        if (blockers->last_frame == cache->frame) continue;
        array_free(&blockers->solids);
        *blockers = cache->blockers.items[--cache->blockers.count];
    }
}

void tile_cache_begin_frame(TileCache *cache) {
    drop_unused(cache);
    cache->frame++;
}

void tile_cache_free(TileCache *cache) {
    cache->frame++;
    drop_unused(cache);
    array_free(&cache->batches);
    array_free(&cache->blockers);
}

uint64_t tile_cache_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = random_mix(hash + word + 1);
    }
    return hash;
}

uint64_t tile_layer_key(const TileLayer *layer) {
    enum { FIRST = offsetof(TileLayer, layout) };
    return tile_cache_hash(tile_set_of(layer->tile_set)->digest, (const char *)layer + FIRST,
                           sizeof *layer - FIRST);
}
