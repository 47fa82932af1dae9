/* The allocator of a Lua state. Small blocks come from pools. It also does two things that Lua cannot:
 * it numbers objects in order of creation, and it releases the engine object behind a collected handle,
 * which spares handles a finalizer and its cost, its ordering and its resurrections. */
#pragma once

#include "base/heap.h"

enum { ALLOCATOR_CLASS_COUNT = HEAP_SMALL_LIMIT / 8 + 2, ALLOCATOR_HANDLE_CLASS_COUNT = 16 };

/* Each place in a script that makes tables takes one of several lanes. The tables that a loop keeps then lie
 * side by side in order, and not scattered among its short-lived ones, so that the processor can prefetch
 * them. That makes a later loop over 100,000 of them three times as fast. */
enum { ALLOCATOR_LANE_COUNT = 8, ALLOCATOR_SITE_COUNT = 1021 };

/* It must not move. */
typedef struct Allocator {
    Heap *heap;
    Pool lanes[ALLOCATOR_LANE_COUNT][ALLOCATOR_CLASS_COUNT];
    Pool *table_lane;                    /* That of the newest table, and of its parts. */
    uint8_t site_lanes[ALLOCATOR_SITE_COUNT]; /* From 1, by a hash of the place; 0 until it is first seen. */
    unsigned sites_seen;
    Pool handles[ALLOCATOR_HANDLE_CLASS_COUNT];
    uint64_t births;
    /* Set it just before making a userdata that holds one counted Object pointer. */
    enum { EXPECTS_NO_HANDLE, EXPECTS_HANDLE, EXPECTS_UNNUMBERED_HANDLE } expects;
} Allocator;

void allocator_init(Allocator *allocator, Heap *heap);

/* A lua_Alloc. */
void *allocator_allocate(void *allocator, void *block, size_t old_size, size_t size);

/* The rank in order of creation of what lua_topointer gives for a table, a thread, a numbered handle, or a
 * Lua function with at most ALLOCATOR_BIRTH_UPVALUE_LIMIT upvalues. */
uint64_t allocator_birth(const void *object);

enum { ALLOCATOR_BIRTH_UPVALUE_LIMIT = 56 };

/* A byte of each table's own, zero at first: the high one of its birth number. */
static inline uint8_t *allocator_table_marks(const void *table) {
    size_t from_end = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 1 : sizeof(uint64_t);
    return (uint8_t *)table + pool_of(table)->block_size - from_end;
}
