/* One decoded copy of each file. An asset keeps its address until the process ends, also across a reload,
 * so whatever shows or plays it needs no counting and sees a changed file at once. */
#pragma once

#include "assets/files.h"

typedef struct AssetKind {
    size_t size; /* Of the asset's struct, which starts zeroed. */
    /* Fills the asset from the file, replacing what it held. On failure the asset must be as it was, and
     * the error names the path and the cause. It may keep `data->bytes`, by setting that to NULL. */
    bool (*load)(void *asset, const char *path, FileData *data, Error *error);
    void (*dispose)(void *asset);
} AssetKind;

/* The asset, loaded on first use; NULL on failure. */
void *cache_get(const AssetKind *kind, const char *path, Error *error);

/* The normalised path that an asset was loaded from. */
const char *cache_path_of(const void *asset);

/* Loads again, in place, every asset of the file at `path`. One that fails stays as it was. */
bool cache_reload(const char *path, Error *error);

/* The paths of the loaded assets in the order of loading, then NULL. */
const char *cache_path_at(size_t index);

void cache_free(void);
