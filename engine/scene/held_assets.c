#include "scene/held_assets.h"

#include "assets/cache.h"

#include <assert.h>
#include <string.h>

/* The index of the asset, or where it would be inserted. */
static size_t find(const HeldAssets *held, const void *asset) {
    size_t low = 0, high = held->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)held->items[middle].asset < (uintptr_t)asset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void held_assets_retain(HeldAssets *held, const void *asset) {
    if (!asset) return;
    size_t at = find(held, asset);
    if (at == held->count || held->items[at].asset != asset) {
        array_reserve(held, held->count + 1);
        memmove(held->items + at + 1, held->items + at, (held->count++ - at) * sizeof *held->items);
        held->items[at] = (HeldAsset){asset, 0};
        cache_retain(asset);
    }
    held->items[at].references++;
}

void held_assets_release(HeldAssets *held, const void *asset) {
    if (!asset) return;
    size_t at = find(held, asset);
    assert(at < held->count && held->items[at].asset == asset);
    if (--held->items[at].references > 0) return;
    memmove(held->items + at, held->items + at + 1, (--held->count - at) * sizeof *held->items);
    cache_release(asset);
}

void held_assets_assign(HeldAssets *held, void *member, const void *asset) {
    const void *old = NULL;
    memcpy((void *)&old, member, sizeof old);
    held_assets_retain(held, asset);
    memcpy(member, (const void *)&asset, sizeof asset);
    held_assets_release(held, old);
}

void held_assets_clear(HeldAssets *held) {
    while (held->count > 0) cache_release(held->items[--held->count].asset);
}
