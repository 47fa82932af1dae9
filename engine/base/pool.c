#include "base/pool.h"

/* Large chunks are aligned for the processor's large pages. The first is not, so a small game stays small. */
enum { FIRST_CHUNK_SIZE = 1 << 20, LARGE_PAGE_SIZE = 2 << 20, LARGE_CHUNK_SIZE = 4 * LARGE_PAGE_SIZE };

static char *take_page(PageSource *pages) {
    if (pages->next == pages->end) {
        bool is_large = pages->chunks.count > 0;
        size_t size = is_large ? LARGE_CHUNK_SIZE : FIRST_CHUNK_SIZE;
        char *chunk = aligned_alloc(is_large ? LARGE_PAGE_SIZE : POOL_PAGE_SIZE, size);
        if (!chunk) return NULL;
        if (is_large && pages->on_large_chunk) pages->on_large_chunk(chunk, size);
        *array_push(&pages->chunks) = chunk;
        pages->next = chunk;
        pages->end = chunk + size;
    }
    pages->next += POOL_PAGE_SIZE;
    return pages->next - POOL_PAGE_SIZE;
}

void page_source_free(PageSource *pages) {
    for (size_t i = 0; i < pages->chunks.count; i++) free(pages->chunks.items[i]);
    array_free(&pages->chunks);
    pages->next = pages->end = NULL;
}

bool pool_add_page(Pool *pool) {
    char *page = take_page(pool->pages);
    if (!page) return false;
    *(Pool **)(void *)page = pool;
    size_t room = POOL_PAGE_SIZE - POOL_PAGE_HEADER_SIZE;
    pool->next = page + POOL_PAGE_HEADER_SIZE;
    pool->end = pool->next + (room - room % pool->block_size);
    ASAN_POISON_MEMORY_REGION(pool->next, room);
    return true;
}
