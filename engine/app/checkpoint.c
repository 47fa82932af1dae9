#include "app/checkpoint.h"

#include "assets/cache.h"
#include "base/heap_copy.h"
#include "platform/clock.h"

struct Checkpoint {
    Store *store;
    HeapCopy *heap;
    bool holds_assets;
    size_t asset_count;
    const void *assets[]; /* Those that the copied store holds. */
};

Checkpoint *checkpoint_take(Store *store, void *root, size_t root_size, double deadline) {
    size_t count = 0;
    for (size_t i = 0; i < store->assets.count; i++) count += store->assets.items[i].asset != NULL;
    Checkpoint *checkpoint = malloc(sizeof *checkpoint + count * sizeof *checkpoint->assets);
    HeapCopy *heap =
        checkpoint ? heap_copy(&store->heap, root, root_size, clock_has_passed, &deadline) : NULL;
    if (!heap) {
        free(checkpoint);
        return NULL;
    }
    *checkpoint = (Checkpoint){store, heap, false, 0};
    for (size_t i = 0; i < store->assets.count; i++) {
        const void *asset = store->assets.items[i].asset;
        if (asset) cache_pin(checkpoint->assets[checkpoint->asset_count++] = asset);
    }
    return checkpoint;
}

bool checkpoint_is_whole(const Checkpoint *checkpoint) {
    return heap_copy_is_whole(checkpoint->heap);
}

static bool retain_assets(const Checkpoint *checkpoint) {
    for (size_t i = 0; i < checkpoint->asset_count; i++)
        if (!cache_load_pinned(checkpoint->assets[i])) return false;
    for (size_t i = 0; i < checkpoint->asset_count; i++) cache_retain(checkpoint->assets[i]);
    return true;
}

bool checkpoint_hold_assets(Checkpoint *checkpoint) {
    checkpoint->holds_assets = checkpoint->holds_assets || retain_assets(checkpoint);
    return checkpoint->holds_assets;
}

bool checkpoint_restore(const Checkpoint *checkpoint) {
    if (!retain_assets(checkpoint)) return false;
    held_assets_clear(&checkpoint->store->assets);
    heap_restore(checkpoint->heap);
    return true;
}

void checkpoint_free(Checkpoint *checkpoint) {
    if (!checkpoint) return;
    for (size_t i = 0; i < checkpoint->asset_count; i++) {
        if (checkpoint->holds_assets) cache_release(checkpoint->assets[i]);
        cache_unpin(checkpoint->assets[i]);
    }
    heap_copy_free(checkpoint->heap);
    free(checkpoint);
}
