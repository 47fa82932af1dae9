#include "base/pool.h"

enum { CHUNK_SIZE = 64 * POOL_PAGE_SIZE };

static char *take_page(PageSource *pages) {
    if (pages->next == pages->end) {
        char *chunk = aligned_alloc(POOL_PAGE_SIZE, CHUNK_SIZE);
        if (!chunk) return NULL;
        *array_push(&pages->chunks) = chunk;
        pages->next = chunk;
        pages->end = chunk + CHUNK_SIZE;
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
