/* The memory of one game: its Lua values, its scene and its physics. A heap knows every block that it has
 * given out, so a game is ended by freeing its heap, and checkpointed by copying it. Not thread-safe. */
#pragma once

#include "base/pool.h"
#include "base/region.h"

/* Small blocks have a pool for every 8 bytes of size, and medium ones for every 64. A large one is a region.
 */
enum {
    HEAP_SMALL_LIMIT = 512,
    HEAP_SMALL_CLASSES = HEAP_SMALL_LIMIT / 8 + 1,
    HEAP_MEDIUM_LIMIT = 2048,
    HEAP_SIZE_CLASSES = HEAP_SMALL_CLASSES + (HEAP_MEDIUM_LIMIT - HEAP_SMALL_LIMIT) / 64,
};

/* Zeroed, it is ready; it must not move. */
typedef struct Heap {
    RegionList regions;  /* What it has from the system: each large block, and each chunk of pages. */
    Region *root_region; /* See base/heap_copy.c. */
    PageSource pages;    /* For its own pools, and for those of others. */
    Pool pools[HEAP_SIZE_CLASSES];
} Heap;

/* As realloc and free in one: `block` is NULL or has `old_size` bytes, and a `size` of 0 frees it. Returns
 * NULL when out of memory, and leaves the block as it was. Blocks are aligned to 8 bytes, and to 16 if they
 * are larger than HEAP_SMALL_LIMIT. */
void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size);

static inline void heap_release(Heap *heap, void *block, size_t size) {
    heap_resize(heap, block, size, 0);
}

/* For what a game cannot go on without: see base/memory.h. */
__attribute__((returns_nonnull)) void *heap_zeroed(Heap *heap, size_t size);

/* A pool whose pages are the heap's. `block_size` is a multiple of 8. */
Pool heap_pool(Heap *heap, size_t block_size);

/* Frees every block, and leaves the heap empty. */
void heap_free(Heap *heap);
