#include "base/heap.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Large chunks are aligned for the processor's large pages. The first is not, so a small game stays small. */
enum { FIRST_CHUNK_SIZE = 1 << 20, LARGE_PAGE_SIZE = 2 << 20, LARGE_CHUNK_SIZE = 4 * LARGE_PAGE_SIZE };

/* Gathering walks the whole heap, so it waits until pools have taken this share of that. */
enum { GATHERING_SHARE = 16 };

static Region *region_of(void *block) {
    return (Region *)(void *)((char *)block - offsetof(Region, bytes));
}

/* Or each pool would keep its own peak, and the heap their sum. */
static void gather_unused_pages(Heap *heap) {
    heap->pages.taken = 0;
    region_visit_pages(&heap->regions, pool_give_back_pages);
}

/* A chunk's first page holds only its Region. */
static char *take_page(PageSource *pages) {
    Heap *heap = (Heap *)(void *)((char *)pages - offsetof(Heap, pages));
    pages->taken++;
    if (!pages->unused && pages->taken * POOL_PAGE_SIZE > heap->regions.size / GATHERING_SHARE)
        gather_unused_pages(heap);
    PoolPage *unused = pages->unused;
    if (unused) {
        pages->unused = unused->older;
        return (char *)unused;
    }
    if (pages->next == pages->end) {
        bool is_large = pages->chunk != NULL;
        size_t size = is_large ? LARGE_CHUNK_SIZE : FIRST_CHUNK_SIZE;
        size_t alignment = is_large ? LARGE_PAGE_SIZE : POOL_PAGE_SIZE;
        char *block = malloc(size + alignment);
        if (!block) return NULL;
        Region *chunk = memory_align(block, alignment);
        if (is_large && pages->on_large_chunk) pages->on_large_chunk(chunk, size);
        *chunk = (Region){.padding = (size_t)((char *)chunk - block), .is_chunk = true};
        region_link(&heap->regions, chunk, 0);
        pages->chunk = chunk;
        pages->next = (char *)chunk + POOL_PAGE_SIZE;
        pages->end = (char *)chunk + size;
    }
    ((Region *)pages->chunk)->size += POOL_PAGE_SIZE;
    heap->regions.size += POOL_PAGE_SIZE;
    pages->next += POOL_PAGE_SIZE;
    return pages->next - POOL_PAGE_SIZE;
}

Pool heap_pool(Heap *heap, size_t block_size) {
    heap->pages.take_page = take_page;
    return (Pool){.pages = &heap->pages, .block_size = (uint16_t)block_size};
}

/* `region` is NULL, or one that no copy needs. */
static void *resize_region(Heap *heap, Region *region, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    if (region) region_unlink(&heap->regions, region);
    Region *resized = realloc(region, sizeof *region + size);
    if (!resized) {
        if (region) region_link(&heap->regions, region, region->size);
        return NULL;
    }
    *resized = (Region){0};
    region_link(&heap->regions, resized, size);
    return resized->bytes;
}

static void *take(Heap *heap, size_t size) {
    if (size > HEAP_MEDIUM_LIMIT) return resize_region(heap, NULL, size);
    bool is_small = size <= HEAP_SMALL_LIMIT;
    size_t rounded = is_small ? (size + 7) / 8 * 8 : (size + 63) / 64 * 64;
    Pool *pool =
        &heap->pools[is_small ? rounded / 8 : HEAP_SIZE_CLASSES - 1 - (HEAP_MEDIUM_LIMIT - rounded) / 64];
    if (!pool->pages) *pool = heap_pool(heap, rounded);
    return pool_take(pool);
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size) {
    bool was_large = block && old_size > HEAP_MEDIUM_LIMIT;
    if (was_large && size > HEAP_MEDIUM_LIMIT && !region_of(block)->copies)
        return resize_region(heap, region_of(block), size);
    void *moved = size ? take(heap, size) : NULL;
    if (!block || (size && !moved)) return moved;
    if (moved) memcpy(moved, block, size < old_size ? size : old_size);
    was_large ? region_release(&heap->regions, region_of(block)) : pool_give_back(block);
    return moved;
}

void *heap_zeroed(Heap *heap, size_t size) {
    void *block = take(heap, size);
    if (!block) memory_exhausted();
    return memset(block, 0, size);
}

void heap_free(Heap *heap) {
    region_release_all(&heap->regions);
    *heap = (Heap){.pages.on_large_chunk = heap->pages.on_large_chunk};
}
