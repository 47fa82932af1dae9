#include "base/pool.h"

bool pool_add_page(Pool *pool) {
    char *page = pool->pages->take_page(pool->pages);
    if (!page) return false;
    ASAN_UNPOISON_MEMORY_REGION(page, POOL_PAGE_HEADER_SIZE);
    *(Pool **)(void *)page = pool;
    ((char **)(void *)page)[1] = pool->newest_page;
    pool->newest_page = page;
    size_t room = POOL_PAGE_SIZE - POOL_PAGE_HEADER_SIZE;
    pool->next = page + POOL_PAGE_HEADER_SIZE;
    pool->end = pool->next + (room - room % pool->block_size);
    pool->capacity += room / pool->block_size;
    ASAN_POISON_MEMORY_REGION(pool->next, room);
    return true;
}
