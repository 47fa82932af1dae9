/* One decoded copy of each file, which all games of the process share. An asset keeps its address across a
 * reload, so whatever shows or plays it sees a changed file at once.
 *
 * Assets are counted. One that nothing holds is unused: it is kept in case it is asked for again, and the
 * least recently used are freed once there are too many. Only the main thread may call these functions. */
#pragma once

#include "assets/files.h"

/* The bounds on unused assets. */
enum { CACHE_UNUSED_BYTES = 80 << 20, CACHE_UNUSED_COUNT = 512 };

/* Does what an AssetKind's `load` does, in short pieces that any one thread may run. */
typedef struct AssetDecoder {
    /* The path and the data must outlive the work that it returns. */
    void *(*begin)(const char *path, const FileData *data);
    /* The only one that another thread may call. Returns the share that is done, which is 1 only once the
     * work has ended, well or not. It must be called until then. */
    double (*proceed)(void *work);
    /* Frees the work, after filling the asset from it unless that is NULL. */
    bool (*end)(void *work, void *asset, Error *error);
} AssetDecoder;

typedef struct AssetKind {
    size_t size; /* Of the asset's struct, which starts zeroed. */
    /* Fills the asset from the file, replacing what it held. On failure the asset must be as it was, and
     * the error names the path and the cause. It may keep `data->bytes`, by setting that to NULL. */
    bool (*load)(void *asset, const char *path, FileData *data, Error *error);
    void (*dispose)(void *asset);
    size_t (*bytes)(const void *asset); /* About how much memory disposing of it would free. */
    /* These three may be NULL. A busy asset is one that another thread is reading, and is not freed. */
    bool (*is_busy)(const void *asset);
    void (*on_unused)(void *asset);
    /* Frees the contents but no part that a game may point to, so that `load` can fill it again. Without it,
     * the asset is disposed of and zeroed, and may then be disposed of again. */
    void (*evict)(void *asset);
    /* A number that changes with all that a game can learn of it, such as its size. NULL if that is nothing.
     */
    uint64_t (*measures)(const void *asset);
    const AssetDecoder *decoder; /* In place of `load`. */
    /* May be NULL. Asked before the file is read: true if it fills the asset by itself, perhaps later. */
    bool (*defer)(void *asset, const char *path);
} AssetKind;

/* The asset, loaded if need be; NULL on failure. Unless it is retained, the next trim may free it. If the
 * file has changed and the new one loads, that is given, and holders of the old copy keep theirs. */
void *cache_get(const AssetKind *kind, const char *path, Error *error);

/* Whether cache_get would have nothing to load. */
bool cache_has(const AssetKind *kind, const char *path);

/* Ends the work of the kind's decoder, and keeps the result as cache_get would have. `stamp` is the file's
 * from before it was read. A failure is left for cache_get to find. */
void cache_adopt(const AssetKind *kind, const char *path, FileStamp stamp, void *work);

/* Only the first cache_get of each file after this looks at the disk, so that asking often stays cheap. */
void cache_expire_checks(void);

/* Both accept NULL, and neither frees anything. A game holds its assets through scene/held_assets.h. */
void cache_retain(const void *asset);
void cache_release(const void *asset);

/* A pinned asset keeps its address and its id, at almost no cost: once it is unused, a trim may still free
 * its contents. cache_load_pinned reads those again if need be, and is false if the file no longer loads. */
void cache_pin(const void *asset);
void cache_unpin(const void *asset);
bool cache_load_pinned(const void *asset);

/* Frees the unused assets that are over the bounds, and returns their bytes. */
size_t cache_trim(void);

/* Likewise, but only as far as keeps the cache from growing past its size at the last cache_trim. So a game
 * that restarts finds all that it held before. */
size_t cache_make_room(void);

/* Of the assets that are held, each as large as it was when loaded. */
size_t cache_held_bytes(void);

/* How often an asset has been loaded or reloaded. What is worked out from assets holds until this changes. */
uint64_t cache_loads(void);

/* A small number that no other asset has for as long as this one exists. */
size_t cache_id_of(const void *asset);

/* The normalised path that an asset was loaded from. */
const char *cache_path_of(const void *asset);

/* Loads again, in place, every asset of the file at `path`. One that fails stays as it was. */
bool cache_reload(const char *path, Error *error);

/* Sums up what a game can learn of the assets of the file at `path`, to compare before and after a reload.
 * False if there are none, or one has been evicted. */
bool cache_measure(const char *path, uint64_t *measures);

/* Told a normalised path when an asset is loaded from it or refused, so that mending it is noticed, and when
 * its last asset is freed. */
typedef void CacheObserver(const char *path, bool is_cached);

/* Replaces the observer; NULL for none. */
void cache_observe(CacheObserver *observer);

/* Frees every asset, held or not. */
void cache_free(void);
