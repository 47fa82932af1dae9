/* One proxy for each figure that has a body, in scene order. Its index is the body's item in the broad phase
 * and its name in the contact log. Proxies last from step to step, and follow the scene's list of figures. */
#pragma once

#include "physics/common/arrays.h"
#include "scene/scene.h"

/* What the latest step found a body with, before it moved it. */
typedef struct Proxy {
    Figure *figure; /* Counted. */
    Vector position;
    double speed;         /* vy, or a classic body's fall. */
    uint32_t solver_body; /* Its id in the solver set, or 0 if it is not there. */
    uint8_t sides;
    bool is_static;
    bool is_immovable; /* Static or kinematic. */
    bool was_moved;    /* It is static, but a script has moved it, so it meets static sensors. */
} Proxy;

/* A proxy that a rebuild could not leave in its order, and the index that it had. */
typedef struct Displaced {
    Proxy proxy;
    uint32_t index;
} Displaced;

/* Where a platform was before scripts had their turn to move it. */
typedef struct Platform {
    uint32_t proxy;
    Vector position;
} Platform;

typedef ARRAY(Platform) Platforms;

/* A static or kinematic body that no step has seen yet, and where it was first noted. */
typedef struct Newcomer {
    Figure *figure; /* Counted. */
    Vector position;
} Newcomer;

typedef struct Proxies {
    Scene *scene;
    ARRAY(Proxy) list;
    ARRAY(uint32_t) sort_keys; /* Of their figures. */
    /* Counted. They stay for a step, so that their contacts can end, under the indices past the list's. */
    ARRAY(Figure *) removed;
    Platforms platforms; /* Those that may have riders. */
    ARRAY(Newcomer) newcomers;
    uint32_t noted_sort_key; /* Figures with a later one have not been looked at. */
    uint64_t revision;       /* Of the scene's figures, when the list was made. */
    uint64_t bodies_lost;    /* The store's count, then. */
    bool is_built;
    ARRAY(uint32_t) new_index; /* For each index before the last rebuild. */
    /* Scratch. */
    ARRAY(Displaced) displaced;
    ARRAY(char) moved_items;
} Proxies;

/* `proxies` is zeroed. */
void proxies_init(Proxies *proxies, Scene *scene, Storage *storage);

/* Releases every figure, for good. */
void proxies_release(Proxies *proxies);

/* Forgets the past. The figures stay until the next update, as an event that is being told may name them. */
void proxies_reset(Proxies *proxies);

/* Catches up with the scene. Returns whether it rebuilt the list, which changes the indices. */
bool proxies_update(Proxies *proxies);

/* These note where all bodies are, or those just added, so that a step can see a script's moves. */
void proxies_note_all(Proxies *proxies);
void proxies_note_newcomers(Proxies *proxies);

/* The index of a figure's proxy, or NONE. A right guess saves the search. */
uint32_t proxies_find(const Proxies *proxies, const Figure *figure, uint32_t guess);

/* After a rebuild, moves the items of an ARRAY that has one for each proxy, or is empty, to their new
 * indices. Those of new proxies are zeroed. */
#define proxies_renumber(proxies, array)                                                         \
    ((array)->count == 0 ? (void)0                                                               \
                         : (array_reserve(array, (proxies)->list.count),                         \
                            proxies_move_items(proxies, (array)->items, sizeof *(array)->items), \
                            (void)((array)->count = (proxies)->list.count)))
void proxies_move_items(Proxies *proxies, void *items, size_t size);
