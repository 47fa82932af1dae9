/* Everything a scene is made of is a counted object in its class's pool. A class describes its fields once,
 * and that description drives creating, cloning, releasing and snapshots. References never form a cycle. */
#pragma once

#include "scene/held_assets.h"

#include <stddef.h>
#include <string.h>

/* The first member of every object. */
typedef struct Object {
    uint32_t references;
    uint32_t script_key : 30; /* Nonzero while the script layer pins its own handle to this object. */
    uint32_t was_parent : 1;  /* Of a figure: the script layer has listed a child of it, at some time. */
    uint32_t marked : 1;      /* Scratch for a walk over objects; clear between walks. */
} Object;

/* A member that holds a counted pointer, or NULL. */
typedef struct Reference {
    uint16_t offset;
    bool owned; /* A clone gets a clone of the target, instead of sharing it. */
} Reference;

typedef struct ObjectClass {
    size_t size;
    /* Members before this offset are state: cloned, saved and restored. Those after it are derived, start
     * zeroed and belong to one object alone. */
    size_t state_end;
    const void *defaults;         /* A whole object, whose references are NULL. */
    const Reference *references;  /* Ends at offset 0. NULL if there are none. */
    uint16_t asset;               /* The offset of a state member that points to a held asset, or 0. */
    void (*dispose)(void *self);  /* Frees what derived members own. May be NULL. */
    void (*restored)(void *self); /* Resets derived members once a snapshot is restored. May be NULL. */
} ObjectClass;

enum { STORE_CLASS_LIMIT = 64, STORE_RECENT_EDITS = 256, STORE_RECENT_COLORS = 251 };

/* A text that scene/paint.c has parsed. The reference is counted. */
typedef struct RecentColor {
    struct Blob *spelling;
    uint32_t color;
} RecentColor;

/* Likewise, by the address of its text. The spelling may be NULL, as a Paint's. */
enum { STORE_KNOWN_COLOR_BITS = 9 };
typedef struct KnownColor {
    const char *text;
    struct Blob *spelling;
    uint32_t color;
} KnownColor;

typedef struct ClassPool {
    Pool pool;
    const ObjectClass *class;
    struct Store *store;
    void *script_type; /* The bindings' description of the class. */
} ClassPool;

/* The objects of one game. Zeroed, it is ready; it must not move. */
typedef struct Store {
    Heap heap; /* All else that belongs to the game is in it too. */
    HeldAssets assets;
    ClassPool pools[STORE_CLASS_LIMIT];
    /* Objects that only their pinned script handle still refers to. The bindings unpin them and empty this.
     */
    ARRAY(Object *) abandoned;
    /* Counts writes from outside the simulation, so that a cache can tell that it is stale. The ring buffer
     * names the object of each recent write, or NULL for "any". It may be freed: only compare the address. */
    uint64_t edits;
    const void *recent_edits[STORE_RECENT_EDITS];
    RecentColor recent_colors[STORE_RECENT_COLORS];
    KnownColor known_colors[1 << STORE_KNOWN_COLOR_BITS];
    bool knows_colors;
    uint64_t joint_revision; /* Changes when a joint begins or ends. */
    uint64_t bodies_lost;    /* How often a figure has been left without its body. */
    size_t surface_bytes;    /* Of the pixels of all surfaces. */
    size_t field_bytes;      /* Of the distances of all flow fields. */
    uint64_t last_sound_serial;
    bool any_trigger_was_set; /* On a sound. Never cleared, since a clone or a snapshot can bring one back. */
    bool any_shader_was_made;
} Store;

static inline void store_note_edit(Store *store, const void *object) {
    store->recent_edits[store->edits++ % STORE_RECENT_EDITS] = object;
}

/* Ends the game: frees its heap and releases its assets. Its objects need not have been released, but an
 * Audio that is not muted must have been muted or freed. */
void store_free(Store *store);

/* The record through which all of a game retains and releases assets. */
static inline HeldAssets *store_assets(Store *store) {
    store->assets.heap = &store->heap;
    return &store->assets;
}

/* Where the search for a class's pool begins. */
static inline size_t store_pool_place(const ObjectClass *class) {
    return (uintptr_t) class / sizeof *class % STORE_CLASS_LIMIT;
}

ClassPool *store_find_pool(Store *store, const ObjectClass *class);

static inline ClassPool *store_pool(Store *store, const ObjectClass *class) {
    ClassPool *entry = &store->pools[store_pool_place(class)];
    return entry->class == class ? entry : store_find_pool(store, class);
}

/* How many objects of the class exist, in a scene or not. Lets a pass over the scene be skipped. */
size_t store_count(Store *store, const ObjectClass *class);

/* Both return an object with one reference, or NULL when out of memory. */
void *object_create(Store *store, const ObjectClass *class);
void *object_clone(const void *object);

/* Both accept NULL. */
void *object_retain(void *object);
void object_release(void *object);

/* Stores `object` (or NULL) in the counted pointer at `member`, retaining it and releasing the old one. */
void object_assign(void *member, void *object);

/* For a class that has an `asset`: retains this one, which may be NULL, and releases the old one. */
void object_set_asset(void *object, const void *asset);

static inline const ObjectClass *object_class(const void *object) {
    return ((const ClassPool *)pool_of(object))->class;
}

static inline Store *object_store(const void *object) {
    return ((const ClassPool *)pool_of(object))->store;
}

/* Loops over the counted members of a class: `FOR_EACH_REFERENCE (reference, class) ...`. */
#define FOR_EACH_REFERENCE(name, class) \
    for (const Reference *name = (class)->references; (name) && (name)->offset; (name)++)

/* The target of one counted member. */
void *object_target(const void *object, const Reference *reference);

/* For a class that has an `asset`: that of an object, or of a copy of its state. It may be NULL. */
static inline const void *object_asset(const void *object, const ObjectClass *class) {
    const void *asset = NULL;
    memcpy((void *)&asset, (const char *)object + class->asset, sizeof asset);
    return asset;
}
