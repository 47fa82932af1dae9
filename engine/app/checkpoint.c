#include "app/checkpoint.h"

#include "assets/cache.h"

struct Checkpoint {
    Store *store;
    HeapCopy *heap;
    size_t asset_count;
    const void *assets[]; /* Those that the copied store holds, and NULLs. The checkpoint holds each too. */
};

Checkpoint *checkpoint_take(Store *store, void *root, size_t root_size) {
    size_t count = store->assets.count;
    Checkpoint *checkpoint = malloc(sizeof *checkpoint + count * sizeof *checkpoint->assets);
    HeapCopy *heap = checkpoint ? heap_copy(&store->heap, root, root_size) : NULL;
    if (!heap) {
        free(checkpoint);
        return NULL;
    }
    *checkpoint = (Checkpoint){store, heap, count};
    for (size_t i = 0; i < count; i++) cache_retain(checkpoint->assets[i] = store->assets.items[i].asset);
    return checkpoint;
}

void checkpoint_restore(const Checkpoint *checkpoint) {
    held_assets_clear(&checkpoint->store->assets);
    heap_restore(checkpoint->heap);
    for (size_t i = 0; i < checkpoint->asset_count; i++) cache_retain(checkpoint->assets[i]);
}

void checkpoint_free(Checkpoint *checkpoint) {
    if (!checkpoint) return;
    for (size_t i = 0; i < checkpoint->asset_count; i++) cache_release(checkpoint->assets[i]);
    heap_copy_free(checkpoint->heap);
    free(checkpoint);
}
