#include "assets/cache.h"

#include "assets/path_table.h"
#include "base/memory.h"
#include "platform/speaker.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

/* When an asset was last used. Lua's collector releases in no useful order, so among the assets released
 * between two trims, the later request counts as the later use. */
typedef struct LastUse {
    uint64_t release, request;
} LastUse;

typedef struct Entry {
    const AssetKind *kind;
    char *path;
    FileNames aliases; /* Each path that it was asked for by, so that asking again needs no normalising. */
    FileStamp stamp;
    uint64_t checked; /* The cache's `period` when the stamp was last compared with the file's. */
    size_t index;     /* In `entries`. */
    size_t id;
    size_t holders, pins;
    bool is_evicted; /* Only its pins keep it, and its contents have been freed. */
    size_t bytes;    /* As loaded, while it is held; else as it was when released. */
    size_t loaded_bytes;
    LastUse used;
    max_align_t asset[];
} Entry;

static struct Cache {
    ARRAY(Entry *) entries;
    ARRAY(size_t) spare_ids;
    PathTable table; /* Entries by alias and kind. */
    size_t held_bytes, unused_bytes, unused_count;
    size_t trimmed_bytes; /* Held and unused, after the last cache_trim. */
    uint64_t trims, requests, period, loads;
    CacheObserver *observer;
} cache;

static Entry *entry_of(const void *asset) {
    return (Entry *)(void *)((char *)asset - offsetof(Entry, asset));
}

/* An entry is taken out of the totals before its holders or its contents change, and added again after. */
static void add_to_totals(Entry *entry) {
    if (entry->is_evicted) return;
    entry->bytes = entry->holders ? entry->loaded_bytes : entry->kind->bytes(entry->asset);
    *(entry->holders ? &cache.held_bytes : &cache.unused_bytes) += entry->bytes;
    cache.unused_count += !entry->holders;
}

static void take_from_totals(const Entry *entry) {
    if (entry->is_evicted) return;
    *(entry->holders ? &cache.held_bytes : &cache.unused_bytes) -= entry->bytes;
    cache.unused_count -= !entry->holders;
}

static void add_alias(Entry *entry, const char *path) {
    if (path_table_find(&cache.table, path, entry->kind)) return;
    char *alias = *array_push(&entry->aliases) = memory_copy_string(path);
    path_table_add(&cache.table, alias, entry->kind, entry);
}

static void remove_aliases(Entry *entry) {
    for (size_t i = 0; i < entry->aliases.count; i++)
        path_table_remove(&cache.table, entry->aliases.items[i], entry->kind);
    file_names_free(&entry->aliases);
}

/* A decoder's finished work, to take in place of reading the file. */
typedef struct Decoded {
    void *work; /* NULL once it has been taken. */
    FileStamp stamp;
} Decoded;

static bool read_and_decode(Entry *entry, const char *path, Error *error) {
    if (entry->kind->defer && entry->kind->defer(entry->asset, path)) return true;
    FileData data;
    if (!files_read(path, &data, error)) return false;
    const AssetDecoder *decoder = entry->kind->decoder;
    void *work = decoder ? decoder->begin(path, &data) : NULL;
    for (double share = 0; decoder && share < 1; speaker_keep_up()) share = decoder->proceed(work);
    bool loaded = decoder ? decoder->end(work, entry->asset, error)
                          : entry->kind->load(entry->asset, path, &data, error);
    free(data.bytes);
    speaker_keep_up();
    if (!loaded && cache.observer) {
        char *normal = files_normalize(path);
        cache.observer(normal, true);
        free(normal);
    }
    return loaded;
}

/* The stamp is taken first, so that a save during the reading shows as a change. `decoded` may be NULL. */
static bool load(Entry *entry, const char *path, Decoded *decoded, Error *error) {
    FileStamp stamp = decoded ? decoded->stamp : files_stamp(path);
    bool loaded = decoded ? entry->kind->decoder->end(decoded->work, entry->asset, error)
                          : read_and_decode(entry, path, error);
    if (decoded) decoded->work = NULL;
    if (!loaded) return false;
    cache.loads++;
    entry->stamp = stamp;
    entry->loaded_bytes = entry->kind->bytes(entry->asset);
    return true;
}

/* An outdated entry may be held or busy, so it is only hidden here, and made the first to be freed. */
static Entry *add_entry(const AssetKind *kind, const char *path, Entry *outdated, Decoded *decoded,
                        Error *error) {
    Entry *entry = memory_zeroed(1, sizeof *entry + kind->size);
    entry->kind = kind;
    if (!load(entry, path, decoded, error)) {
        free(entry);
        return NULL;
    }
    if (outdated) {
        remove_aliases(outdated);
        outdated->used = (LastUse){0};
    }
    entry->path = files_normalize(path);
    entry->index = cache.entries.count;
    entry->id = cache.spare_ids.count ? cache.spare_ids.items[--cache.spare_ids.count] : cache.entries.count;
    *array_push(&cache.entries) = entry;
    add_to_totals(entry);
    add_alias(entry, entry->path);
    add_alias(entry, path);
    if (cache.observer) cache.observer(entry->path, true);
    return entry;
}

static void remove_entry(Entry *entry) {
    take_from_totals(entry);
    remove_aliases(entry);
    *array_push(&cache.spare_ids) = entry->id;
    Entry *last = cache.entries.items[--cache.entries.count];
    cache.entries.items[last->index = entry->index] = last;
    if (cache.observer && !path_table_find(&cache.table, entry->path, NULL))
        cache.observer(entry->path, false);
    entry->kind->dispose(entry->asset);
    free(entry->path);
    free(entry);
}

static void evict(Entry *entry) {
    take_from_totals(entry);
    if (entry->kind->evict) {
        entry->kind->evict(entry->asset);
    } else {
        entry->kind->dispose(entry->asset);
        memset(entry->asset, 0, entry->kind->size);
    }
    entry->is_evicted = true;
}

static bool undo_eviction(Entry *entry, const char *path, Decoded *decoded, Error *error) {
    if (!load(entry, path, decoded, error)) return false;
    entry->is_evicted = false;
    add_to_totals(entry);
    return true;
}

static Entry *find(const AssetKind *kind, const char *path) {
    Entry *entry = path_table_find(&cache.table, path, kind);
    if (entry) return entry;
    char *normal = files_normalize(path);
    entry = path_table_find(&cache.table, normal, kind);
    free(normal);
    if (entry) add_alias(entry, path);
    return entry;
}

static bool is_outdated(const Entry *entry) {
    return entry->checked != cache.period && !file_stamps_equal(entry->stamp, files_stamp(entry->path));
}

static void *get(const AssetKind *kind, const char *path, Decoded *decoded, Error *error) {
    Entry *entry = find(kind, path);
    if (!entry) {
        entry = add_entry(kind, path, NULL, decoded, error);
    } else if (entry->is_evicted) {
        if (!undo_eviction(entry, path, decoded, error)) return NULL;
    } else if (is_outdated(entry)) {
        Entry *newer = add_entry(kind, path, entry, decoded, &(Error){0});
        if (newer) entry = newer;
    }
    if (!entry) return NULL;
    entry->checked = cache.period;
    entry->used = (LastUse){cache.trims, ++cache.requests};
    return entry->asset;
}

void *cache_get(const AssetKind *kind, const char *path, Error *error) {
    return get(kind, path, NULL, error);
}

bool cache_has(const AssetKind *kind, const char *path) {
    const Entry *entry = find(kind, path);
    return entry && !entry->is_evicted && !is_outdated(entry);
}

void cache_adopt(const AssetKind *kind, const char *path, FileStamp stamp, void *work) {
    Decoded decoded = {work, stamp};
    Error error;
    if (file_stamps_equal(stamp, files_stamp(path))) get(kind, path, &decoded, &error);
    if (decoded.work) kind->decoder->end(work, NULL, &error);
}

void cache_expire_checks(void) {
    cache.period++;
}

void cache_retain(const void *asset) {
    if (!asset) return;
    Entry *entry = entry_of(asset);
    if (entry->holders) {
        entry->holders++;
        return;
    }
    take_from_totals(entry);
    entry->holders = 1;
    add_to_totals(entry);
}

void cache_release(const void *asset) {
    if (!asset) return;
    Entry *entry = entry_of(asset);
    assert(entry->holders > 0);
    if (entry->holders > 1) {
        entry->holders--;
        return;
    }
    take_from_totals(entry);
    entry->holders = 0;
    entry->used.release = cache.trims;
    if (entry->kind->on_unused) entry->kind->on_unused(entry->asset);
    add_to_totals(entry);
}

void cache_pin(const void *asset) {
    entry_of(asset)->pins++;
}

void cache_unpin(const void *asset) {
    Entry *entry = entry_of(asset);
    if (--entry->pins == 0 && entry->is_evicted) remove_entry(entry);
}

bool cache_load_pinned(const void *asset) {
    Entry *entry = entry_of(asset);
    return !entry->is_evicted || undo_eviction(entry, entry->path, NULL, &(Error){0});
}

static int compare_latest_first(const void *first, const void *second) {
    LastUse a = (*(Entry *const *)first)->used, b = (*(Entry *const *)second)->used;
    if (a.release != b.release) return a.release < b.release ? 1 : -1;
    return (a.request < b.request) - (a.request > b.request);
}

/* Keeps the latest unused assets that fit, so one that is too large does not push out the rest. */
static size_t trim_to(size_t byte_limit, size_t count_limit) {
    cache.trims++;
    if (cache.unused_bytes <= byte_limit && cache.unused_count <= count_limit) return 0;
    Entry **unused = (Entry **)memory_zeroed(cache.unused_count, sizeof(Entry *));
    size_t count = 0, freed = 0;
    for (size_t i = 0; i < cache.entries.count; i++) {
        Entry *entry = cache.entries.items[i];
        if (!entry->holders && !entry->is_evicted) unused[count++] = entry;
    }
    qsort((void *)unused, count, sizeof(Entry *), compare_latest_first);
    for (size_t i = 0; i < count; i++) {
        Entry *entry = unused[i];
        if (entry->bytes <= byte_limit && count_limit > 0) {
            byte_limit -= entry->bytes;
            count_limit--;
        } else if (!entry->kind->is_busy || !entry->kind->is_busy(entry->asset)) {
            freed += entry->bytes;
            entry->pins ? evict(entry) : remove_entry(entry);
        }
    }
    free((void *)unused);
    return freed;
}

size_t cache_trim(void) {
    size_t freed = trim_to(CACHE_UNUSED_BYTES, CACHE_UNUSED_COUNT);
    cache.trimmed_bytes = cache.held_bytes + cache.unused_bytes;
    return freed;
}

size_t cache_make_room(void) {
    size_t room = cache.trimmed_bytes > cache.held_bytes ? cache.trimmed_bytes - cache.held_bytes : 0;
    return trim_to(room > CACHE_UNUSED_BYTES ? room : CACHE_UNUSED_BYTES, SIZE_MAX);
}

size_t cache_held_bytes(void) {
    return cache.held_bytes;
}

uint64_t cache_loads(void) {
    return cache.loads;
}

size_t cache_id_of(const void *asset) {
    return entry_of(asset)->id;
}

const char *cache_path_of(const void *asset) {
    return entry_of(asset)->path;
}

bool cache_reload(const char *path, Error *error) {
    char *normal = files_normalize(path);
    bool loaded = true;
    for (size_t i = 0; i < cache.entries.count; i++) {
        Entry *entry = cache.entries.items[i];
        bool is_reachable = entry->aliases.count > 0 || entry->holders > 0;
        if (!is_reachable || entry->is_evicted || strcmp(entry->path, normal) != 0) continue;
        take_from_totals(entry);
        if (!load(entry, normal, NULL, error)) loaded = false;
        add_to_totals(entry);
    }
    free(normal);
    return loaded;
}

bool cache_measure(const char *path, uint64_t *measures) {
    char *normal = files_normalize(path);
    size_t found = 0, evicted = 0;
    *measures = 0;
    for (size_t i = 0; i < cache.entries.count; i++) {
        const Entry *entry = cache.entries.items[i];
        if (strcmp(entry->path, normal) != 0) continue;
        found++;
        evicted += entry->is_evicted;
        if (!entry->is_evicted && entry->kind->measures) *measures += entry->kind->measures(entry->asset);
    }
    free(normal);
    return found && !evicted;
}

void cache_observe(CacheObserver *observer) {
    cache.observer = observer;
}

void cache_free(void) {
    for (size_t i = 0; i < cache.entries.count; i++) { /* So that none is left holding another. */
        Entry *entry = cache.entries.items[i];
        if (entry->kind->on_unused && !entry->is_evicted) entry->kind->on_unused(entry->asset);
    }
    while (cache.entries.count > 0) remove_entry(cache.entries.items[cache.entries.count - 1]);
    array_free(&cache.entries);
    array_free(&cache.spare_ids);
    path_table_free(&cache.table);
    cache = (struct Cache){.observer = cache.observer};
}
