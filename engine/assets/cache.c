#include "assets/cache.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stddef.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 64 };

typedef struct Entry {
    const AssetKind *kind;
    char *path;
    max_align_t asset[];
} Entry;

/* One way in which an entry has been asked for, so that asking again needs no normalising. */
typedef struct Spelling {
    char *path;
    Entry *entry;
} Spelling;

static ARRAY(Entry *) entries;
static Spelling *slots; /* A hash table with linear probing, at most half full. */
static size_t slot_count, spelling_count;

/* The slot that holds the spelling, or the empty one that would. */
static Spelling *slot_for(const AssetKind *kind, const char *path) {
    for (size_t at = hash_bytes(path, strlen(path));; at++) {
        Spelling *slot = &slots[at & (slot_count - 1)];
        if (!slot->entry || (slot->entry->kind == kind && strcmp(slot->path, path) == 0)) return slot;
    }
}

static void grow_slots(void) {
    Spelling *old = slots;
    size_t old_count = slot_count;
    slot_count = old_count ? old_count * 2 : FIRST_SLOT_COUNT;
    slots = memory_zeroed(slot_count, sizeof *slots);
    for (size_t i = 0; i < old_count; i++)
        if (old[i].entry) *slot_for(old[i].entry->kind, old[i].path) = old[i];
    free(old);
}

static Entry *find(const AssetKind *kind, const char *path) {
    return slots ? slot_for(kind, path)->entry : NULL;
}

static void add_spelling(Entry *entry, const char *path) {
    if (spelling_count * 2 >= slot_count) grow_slots();
    Spelling *slot = slot_for(entry->kind, path);
    if (slot->entry) return;
    *slot = (Spelling){memory_copy_string(path), entry};
    spelling_count++;
}

static bool load(Entry *entry, const char *path, Error *error) {
    FileData data;
    if (!files_read(path, &data, error)) return false;
    bool loaded = entry->kind->load(entry->asset, path, &data, error);
    free(data.bytes);
    return loaded;
}

static Entry *add_entry(const AssetKind *kind, const char *path, const char *normal, Error *error) {
    Entry *entry = memory_zeroed(1, sizeof *entry + kind->size);
    entry->kind = kind;
    if (!load(entry, path, error)) {
        free(entry);
        return NULL;
    }
    entry->path = memory_copy_string(normal);
    *array_push(&entries) = entry;
    add_spelling(entry, normal);
    return entry;
}

void *cache_get(const AssetKind *kind, const char *path, Error *error) {
    Entry *entry = find(kind, path);
    if (entry) return entry->asset;
    char *normal = files_normalize(path);
    entry = find(kind, normal);
    if (!entry) entry = add_entry(kind, path, normal, error);
    free(normal);
    if (!entry) return NULL;
    add_spelling(entry, path);
    return entry->asset;
}

const char *cache_path_of(const void *asset) {
    return ((const Entry *)(const void *)((const char *)asset - offsetof(Entry, asset)))->path;
}

bool cache_reload(const char *path, Error *error) {
    char *normal = files_normalize(path);
    bool loaded = true;
    for (size_t i = 0; i < entries.count; i++)
        if (strcmp(entries.items[i]->path, normal) == 0 && !load(entries.items[i], normal, error))
            loaded = false;
    free(normal);
    return loaded;
}

const char *cache_path_at(size_t index) {
    return index < entries.count ? entries.items[index]->path : NULL;
}

void cache_free(void) {
    while (entries.count > 0) { /* Latest first, as it may be made from an earlier one. */
        Entry *entry = entries.items[--entries.count];
        entry->kind->dispose(entry->asset);
        free(entry->path);
        free(entry);
    }
    array_free(&entries);
    for (size_t i = 0; i < slot_count; i++) free(slots[i].path);
    free(slots);
    slots = NULL;
    slot_count = spelling_count = 0;
}
