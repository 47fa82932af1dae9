/* The allocator of a Lua state, on a game's heap. It also does three things that Lua cannot.
 *
 * It writes a serial number after each table, function, userdata and thread, which tells the object from a
 * later one at the same address. It releases the engine object behind a collected handle, which spares
 * handles a finalizer and its cost, its ordering and its resurrections. And it keeps the tables that one
 * place in a script makes side by side, and not scattered among short-lived ones, so that the processor can
 * prefetch them: that makes a loop over 100,000 of them three times as fast. */
#pragma once

#include "base/heap.h"
#include "vm/pins.h"

#include <lua.h>

enum { ALLOCATOR_CLASSES = HEAP_SMALL_CLASSES + 1, ALLOCATOR_HANDLE_CLASSES = 16 };
enum {
    HANDLE_PAYLOAD_SIZE = 8
}; /* It begins with the pointer, and keeps the handle's size a multiple of 8. */
enum { ALLOCATOR_GROUPS = 8, ALLOCATOR_SITES = 4096 };

/* It must not move. */
typedef struct Allocator {
    Heap *heap;
    Pool groups[ALLOCATOR_GROUPS][ALLOCATOR_CLASSES]; /* Each allocation site takes one group of pools. */
    Pool *table_group;                                /* That of the newest table, and of its parts. */
    uint8_t site_groups[ALLOCATOR_SITES];             /* From 1, by a hash of the site; 0 until it is seen. */
    unsigned sites_seen;
    Pool
        handles[ALLOCATOR_HANDLE_CLASSES]; /* Userdata that hold one counted Object pointer: see handles.h. */
    /* Functions, then threads: apart, so that a reload finds them in no time whatever else there is. */
    Pool code[2][ALLOCATOR_CLASSES];
    bool has_large_function; /* One has been made that is in no pool. */
    uint32_t last_serial;
    Pins pins;
} Allocator;

void allocator_init(Allocator *allocator, Heap *heap);

/* A lua_Alloc. */
void *allocator_allocate(void *allocator, void *block, size_t old_size, size_t size);

/* A table is about to be made by the instruction at `site`; by a C function if that is NULL. */
static inline void allocator_note_site(Allocator *allocator, const void *site) {
    uint8_t *group = &allocator->site_groups[(uintptr_t)site / 4 % ALLOCATOR_SITES];
    if (!*group) *group = (uint8_t)(allocator->sites_seen++ % ALLOCATOR_GROUPS + 1);
    allocator->table_group = allocator->groups[*group - 1];
}

/* Which pool of a group takes an object of that size, with its serial number. */
static inline size_t allocator_object_class(size_t size) {
    return ((size + 3) / 4 + 2) / 2;
}

/* Where an object of that size has its serial number. */
static inline const uint32_t *allocator_serial(const void *object, size_t size) {
    return (const uint32_t *)object + (size + 3) / 4;
}

/* Gives a new object its serial number, and returns it. */
static inline void *allocator_number(Allocator *allocator, void *object, size_t size) {
    *(uint32_t *)allocator_serial(object, size) = ++allocator->last_serial;
    return object;
}

bool allocator_is_handle(const Allocator *allocator, const void *block, size_t size);

/* Visits each function, or each thread's block, that has not been freed. There must be no large function. */
void allocator_visit(const Allocator *allocator, int type, void (*visit)(void *block, void *data),
                     void *data);

/* A handle's site fills the gap after its serial number. */
static inline uint32_t *allocator_handle_site(void *handle, size_t size) {
    return (uint32_t *)allocator_serial(handle, size) + 1;
}
