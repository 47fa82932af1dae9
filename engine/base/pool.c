#include "base/pool.h"

enum { CACHE_LINE = 64 };

static size_t blocks_in_page(const Pool *pool) {
    return (POOL_PAGE_SIZE - (size_t)pool->first_block) / pool->block_size;
}

static char *block_at(const Pool *pool, const PoolPage *page, size_t index) {
    return (char *)page + pool->first_block + index * pool->block_size;
}

/* Those of a word of the bitmap that stand for blocks, in a page of `count`. */
static uint64_t bits_of_word(size_t count, size_t word) {
    size_t left = count - word * 64;
    return left < 64 ? ((uint64_t)1 << left) - 1 : UINT64_MAX;
}

bool pool_add_page(Pool *pool) {
    PoolPage *page = (PoolPage *)(void *)pool->pages->take_page(pool->pages);
    if (!page) return false;
    size_t header = sizeof *page + (POOL_PAGE_SIZE / (size_t)pool->block_size + 63) / 64 * sizeof(uint64_t);
    pool->first_block = (uint16_t)((header + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    pool->reciprocal = UINT32_MAX / pool->block_size + 1;
    size_t count = blocks_in_page(pool);
    ASAN_UNPOISON_MEMORY_REGION(page, pool->first_block);
    *page = (PoolPage){.pool = pool, .older = pool->newest_page, .next_spare = pool->spare_pages};
    for (size_t word = 0; word * 64 < count; word++) {
        page->spare[word] = bits_of_word(count, word);
        page->spare_words |= (uint32_t)1 << word;
    }
    pool->newest_page = pool->spare_pages = page;
    ASAN_POISON_MEMORY_REGION(block_at(pool, page, 0), POOL_PAGE_SIZE - (size_t)pool->first_block);
    return true;
}

void pool_load_spare(Pool *pool) {
    PoolPage *page = pool->spare_pages;
    size_t word = (size_t)__builtin_ctz(page->spare_words);
    pool->spare = page->spare[word];
    pool->spare_base = block_at(pool, page, word * 64);
    page->spare[word] = 0;
    page->spare_words &= page->spare_words - 1;
    if (!page->spare_words) pool->spare_pages = page->next_spare;
}

/* A word of a page's bitmap, with the bits that the pool has moved out of it. */
static uint64_t spare_bits(const PoolPage *page, size_t word) {
    const Pool *pool = page->pool;
    return page->spare[word] | (block_at(pool, page, word * 64) == pool->spare_base ? pool->spare : 0);
}

static bool is_empty(const PoolPage *page) {
    size_t count = blocks_in_page(page->pool);
    for (size_t word = 0; word * 64 < count; word++)
        if (spare_bits(page, word) != bits_of_word(count, word)) return false;
    return true;
}

void pool_give_back_pages(PoolPage *page) {
    Pool *pool = page->pool;
    if (!pool || pool->keeps_pages || !is_empty(page)) return;
    PoolPage **link = &pool->newest_page;
    pool->spare_pages = NULL;
    for (PoolPage *own = *link; own; own = *link) {
        if (!is_empty(own)) {
            if (own->spare_words) own->next_spare = pool->spare_pages, pool->spare_pages = own;
            link = &own->older;
            continue;
        }
        if (pool_page_of(pool->spare_base) == own) pool->spare = 0, pool->spare_base = NULL;
        *link = own->older;
        *own = (PoolPage){.older = pool->pages->unused};
        pool->pages->unused = own;
    }
}

void pool_visit(const Pool *pool, void (*visit)(void *block, void *data), void *data) {
    for (const PoolPage *page = pool->newest_page; page; page = page->older)
        for (size_t index = 0, count = blocks_in_page(pool); index < count; index++)
            if (!(spare_bits(page, index / 64) >> index % 64 & 1)) visit(block_at(pool, page, index), data);
}

void pool_visit_spare(PoolPage *page, void (*visit)(char *run, size_t size, void *data), void *data) {
    const Pool *pool = page->pool;
    if (!pool) visit((char *)(page + 1), POOL_PAGE_SIZE - sizeof *page, data);
    for (size_t word = 0, count = pool ? blocks_in_page(pool) : 0; word * 64 < count; word++) {
        for (uint64_t spare = spare_bits(page, word), rest = 0; spare; spare = rest) {
            rest = spare & (spare + (spare & -spare)); /* The carry clears the lowest run of bits. */
            visit(block_at(pool, page, word * 64 + (size_t)__builtin_ctzll(spare)),
                  (size_t)__builtin_popcountll(spare ^ rest) * pool->block_size, data);
        }
    }
}
