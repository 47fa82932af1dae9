/* The assets that one game uses, and how many references it has to each. The game counts as one holder in the
 * cache, however many that is, so it can be freed or checkpointed without a walk over its objects. */
#pragma once

#include "base/array.h"

typedef struct HeldAsset {
    const void *asset; /* NULL while there are no references. */
    size_t references;
} HeldAsset;

typedef ARRAY(HeldAsset) HeldAssets; /* Indexed by cache_id_of(). */

/* All three accept NULL for `asset`. The last stores `asset` in the pointer at `member`, retaining it and
 * releasing the old one. */
void held_assets_retain(HeldAssets *held, const void *asset);
void held_assets_release(HeldAssets *held, const void *asset);
void held_assets_assign(HeldAssets *held, void *member, const void *asset);

/* Releases every asset, whatever its count. */
void held_assets_clear(HeldAssets *held);
