#include "scene/held_assets.h"

#include "assets/cache.h"

#include <assert.h>
#include <string.h>

void held_assets_retain(HeldAssets *held, const void *asset) {
    if (!asset) return;
    size_t id = cache_id_of(asset);
    while (held->count <= id) *array_push(held) = (HeldAsset){NULL, 0};
    if (held->items[id].references++ == 0) cache_retain(held->items[id].asset = asset);
}

void held_assets_release(HeldAssets *held, const void *asset) {
    if (!asset) return;
    size_t id = cache_id_of(asset);
    assert(id < held->count && held->items[id].asset == asset);
    if (--held->items[id].references > 0) return;
    held->items[id].asset = NULL;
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
