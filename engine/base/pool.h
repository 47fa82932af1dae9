/* Blocks of one size, packed side by side in aligned pages. Blocks never move, and a block's address leads
 * to its pool, so a block needs no header. Not thread-safe.
 *
 * A page's spare blocks are a bitmap, and are taken in the order of their addresses. So what is made
 * together lies together however long a game has spawned and removed, and the processor can prefetch it. */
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

enum { POOL_PAGE_SIZE = 16384, POOL_LARGEST_BLOCK = 1024 };

/* Where a family of pools gets its pages: see base/heap.h. */
typedef struct PageSource {
    char *(*take_page)(struct PageSource *pages); /* NULL when out of memory. */
    void *chunk;
    char *next, *end;
    struct PoolPage *unused; /* Those that pools have given back, linked by `older`. */
    size_t taken;            /* Since pools were last asked for those. */
    void (*on_large_chunk)(void *chunk, size_t size); /* Told of each chunk past the first. May be NULL. */
} PageSource;

/* How a page begins. */
typedef struct PoolPage {
    struct Pool *pool; /* NULL while it is unused. */
    struct PoolPage *older;
    struct PoolPage *next_spare; /* It is in its pool's `spare_pages` while it has any `spare_words`. */
    uint32_t spare_words;        /* A bit for each word of `spare` that is not 0. */
    uint64_t spare[];            /* A bit for each block. */
} PoolPage;

typedef struct Pool {
    /* One word of a page's bitmap, which has been moved here, and the block of its lowest bit. */
    uint64_t spare;
    char *spare_base;
    uint16_t block_size;
    uint16_t first_block; /* Its offset in a page. This and the next are set with the first page. */
    uint32_t reciprocal;  /* Of the block size, in units of 2^-32, rounded up. */
    bool keeps_pages;     /* For one whose spare blocks are still read. */
    size_t live;          /* Blocks taken and not given back. */
    PoolPage *spare_pages, *newest_page;
    PageSource *pages;
} Pool;

/* False when out of memory. */
bool pool_add_page(Pool *pool);

/* For a pool that has `spare_pages`, and has used up its `spare`. */
void pool_load_spare(Pool *pool);

/* If that page has no block in use, its pool gives all such pages back to their source. */
void pool_give_back_pages(PoolPage *page);

/* Visits each block that has been taken and not given back. */
void pool_visit(const Pool *pool, void (*visit)(void *block, void *data), void *data);

/* Visits each run of spare blocks in a page. All of an unused page is one, but for its PoolPage. */
void pool_visit_spare(PoolPage *page, void (*visit)(char *run, size_t size, void *data), void *data);

static inline bool pool_has_room(const Pool *pool) {
    return __builtin_expect(pool->spare != 0, 1) || pool->spare_pages;
}

/* As pool_take, from a pool that has room. */
static inline void *pool_take_spare(Pool *pool) {
    if (__builtin_expect(!pool->spare, 0)) pool_load_spare(pool);
    char *block = pool->spare_base + (size_t)__builtin_ctzll(pool->spare) * pool->block_size;
    pool->spare &= pool->spare - 1;
    pool->live++;
    ASAN_UNPOISON_MEMORY_REGION(block, pool->block_size);
    return block;
}

/* An uninitialised block aligned to 8 bytes, or NULL when out of memory. */
static inline void *pool_take(Pool *pool) {
    return pool_has_room(pool) || pool_add_page(pool) ? pool_take_spare(pool) : NULL;
}

static inline PoolPage *pool_page_of(const void *block) {
    return (PoolPage *)(void *)((char *)block - (uintptr_t)block % POOL_PAGE_SIZE);
}

static inline Pool *pool_of(const void *block) {
    return pool_page_of(block)->pool;
}

/* In a pool that `keeps_pages`, the block keeps its bytes until it is taken again, or until a restore of the
 * heap zeroes them. */
static inline void pool_give_back(void *block) {
    PoolPage *page = pool_page_of(block);
    Pool *pool = page->pool;
    size_t index =
        (size_t)((uint64_t)((uintptr_t)block % POOL_PAGE_SIZE - pool->first_block) * pool->reciprocal >> 32);
    if (__builtin_expect(!page->spare_words, 0))
        page->next_spare = pool->spare_pages, pool->spare_pages = page;
    page->spare[index / 64] |= (uint64_t)1 << index % 64;
    page->spare_words |= (uint32_t)1 << index / 64;
    pool->live--;
    ASAN_POISON_MEMORY_REGION(block, pool->block_size);
}
