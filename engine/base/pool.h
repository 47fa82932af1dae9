/* Blocks of one size, packed side by side in aligned pages. Blocks never move, and a block's address leads
 * to its pool, so a block needs no header. Not thread-safe. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

enum { POOL_PAGE_SIZE = 16384, POOL_PAGE_HEADER_SIZE = 64, POOL_LARGEST_BLOCK = 1024 };

/* Where a family of pools gets its pages: see base/heap.h. */
typedef struct PageSource {
    char *(*take_page)(struct PageSource *pages); /* NULL when out of memory. */
    void *chunk;
    char *next, *end;
    void (*on_large_chunk)(void *chunk, size_t size); /* Told of each chunk past the first. May be NULL. */
} PageSource;

typedef struct Pool {
    PageSource *pages;
    size_t block_size;
    size_t live;     /* Blocks taken and not given back. */
    size_t capacity; /* Blocks in its pages. */
    void *recycled;
    char *next, *end;
    char *newest_page; /* See pool_older_page. */
} Pool;

bool pool_add_page(Pool *pool);

/* An uninitialised block aligned to 8 bytes, or NULL when out of memory. */
static inline void *pool_take(Pool *pool) {
    if (!pool->recycled && pool->next == pool->end && !pool_add_page(pool)) return NULL;
    void *block = pool->recycled ? pool->recycled : pool->next;
    ASAN_UNPOISON_MEMORY_REGION(block, pool->block_size);
    if (pool->recycled)
        pool->recycled = *(void **)block;
    else
        pool->next += pool->block_size;
    pool->live++;
    return block;
}

static inline Pool *pool_of(const void *block) {
    return *(Pool *const *)(const void *)((const char *)block - (uintptr_t)block % POOL_PAGE_SIZE);
}

/* NULL for a pool's first. */
static inline char *pool_older_page(const char *page) {
    return ((char *const *)(const void *)page)[1];
}

/* Just past the block that contains `inside`. */
static inline const char *pool_block_end(const void *inside) {
    size_t size = pool_of(inside)->block_size;
    return (const char *)inside + size - ((uintptr_t)inside % POOL_PAGE_SIZE - POOL_PAGE_HEADER_SIZE) % size;
}

/* Only the block's first 8 bytes are overwritten while it waits to be taken again. */
static inline void pool_give_back(void *block) {
    Pool *pool = pool_of(block);
    *(void **)block = pool->recycled;
    pool->recycled = block;
    pool->live--;
    ASAN_POISON_MEMORY_REGION(block, pool->block_size);
}
