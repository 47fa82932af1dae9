#include "base/heap.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Large chunks are aligned for the processor's large pages. The first is not, so a small game stays small. */
enum { FIRST_CHUNK_SIZE = 1 << 20, LARGE_PAGE_SIZE = 2 << 20, LARGE_CHUNK_SIZE = 4 * LARGE_PAGE_SIZE };

/* One allocation from the system. */
typedef struct Region {
    struct Region *next;
    struct Region **link; /* The list's pointer to this one; NULL once it is released. */
    size_t size;          /* Of the bytes that are in use. */
    size_t copies; /* How many HeapCopies would restore it. It is not freed or moved while any would. */
    alignas(16) char bytes[];
} Region;

static void link_region(Heap *heap, Region *region, size_t size) {
    region->next = heap->regions;
    region->link = &heap->regions;
    region->size = size;
    if (region->next) region->next->link = &region->next;
    heap->regions = region;
}

static void unlink_region(Region *region) {
    *region->link = region->next;
    if (region->next) region->next->link = region->link;
    region->link = NULL;
}

static void release_region(Region *region) {
    unlink_region(region);
    if (!region->copies) free(region);
}

static Region *region_of(void *block) {
    return (Region *)(void *)((char *)block - offsetof(Region, bytes));
}

/* A chunk's first page holds only its Region. */
static char *take_page(PageSource *pages) {
    Heap *heap = (Heap *)(void *)((char *)pages - offsetof(Heap, pages));
    if (pages->next == pages->end) {
        bool is_large = pages->chunk != NULL;
        size_t size = is_large ? LARGE_CHUNK_SIZE : FIRST_CHUNK_SIZE;
        Region *chunk = aligned_alloc(is_large ? LARGE_PAGE_SIZE : POOL_PAGE_SIZE, size);
        if (!chunk) return NULL;
        if (is_large && pages->on_large_chunk) pages->on_large_chunk(chunk, size);
        chunk->copies = 0;
        link_region(heap, chunk, POOL_PAGE_SIZE - sizeof *chunk);
        pages->chunk = chunk;
        pages->next = (char *)chunk + POOL_PAGE_SIZE;
        pages->end = (char *)chunk + size;
    }
    ((Region *)pages->chunk)->size += POOL_PAGE_SIZE;
    pages->next += POOL_PAGE_SIZE;
    return pages->next - POOL_PAGE_SIZE;
}

Pool heap_pool(Heap *heap, size_t block_size) {
    heap->pages.take_page = take_page;
    return (Pool){.pages = &heap->pages, .block_size = block_size};
}

/* `region` is NULL, or one that no copy needs. */
static void *resize_region(Heap *heap, Region *region, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    if (region) unlink_region(region);
    Region *resized = realloc(region, sizeof *region + size);
    if (!resized) {
        if (region) link_region(heap, region, region->size);
        return NULL;
    }
    resized->copies = 0;
    link_region(heap, resized, size);
    return resized->bytes;
}

static void *take(Heap *heap, size_t size) {
    if (size > HEAP_SMALL_LIMIT) return resize_region(heap, NULL, size);
    Pool *pool = &heap->small[(size + 7) / 8];
    if (!pool->pages) *pool = heap_pool(heap, (size + 7) / 8 * 8);
    return pool_take(pool);
}

void *heap_resize(Heap *heap, void *block, size_t old_size, size_t size) {
    bool was_large = block && old_size > HEAP_SMALL_LIMIT;
    if (was_large && size > HEAP_SMALL_LIMIT && !region_of(block)->copies)
        return resize_region(heap, region_of(block), size);
    void *moved = size ? take(heap, size) : NULL;
    if (!block || (size && !moved)) return moved;
    if (moved) memcpy(moved, block, size < old_size ? size : old_size);
    was_large ? release_region(region_of(block)) : pool_give_back(block);
    return moved;
}

void *heap_zeroed(Heap *heap, size_t size) {
    void *block = take(heap, size);
    if (!block) memory_exhausted();
    return memset(block, 0, size);
}

static void release_regions(Heap *heap) {
    for (Region *region = heap->regions, *next = NULL; region; region = next) {
        next = region->next;
        region->link = NULL;
        if (!region->copies) free(region);
    }
    heap->regions = NULL;
}

void heap_free(Heap *heap) {
    release_regions(heap);
    *heap = (Heap){.pages.on_large_chunk = heap->pages.on_large_chunk};
}

typedef struct CopiedRegion {
    Region *region;
    size_t size;
} CopiedRegion;

/* The root's bytes follow the list of regions, and then each region's. */
struct HeapCopy {
    Heap *heap;
    void *root;
    size_t root_size, count;
    CopiedRegion regions[];
};

HeapCopy *heap_copy(Heap *heap, void *root, size_t root_size) {
    size_t count = 0, size = root_size;
    for (const Region *region = heap->regions; region; region = region->next) count++, size += region->size;
    HeapCopy *copy = malloc(sizeof *copy + count * sizeof(CopiedRegion) + size);
    if (!copy) return NULL;
    *copy = (HeapCopy){heap, root, root_size, count};
    CopiedRegion *entry = copy->regions;
    char *bytes = (char *)memcpy(entry + count, root, root_size) + root_size;
    for (Region *region = heap->regions; region; region = region->next) {
        ASAN_UNPOISON_MEMORY_REGION(region->bytes, region->size); /* Free blocks are copied too. */
        bytes = (char *)memcpy(bytes, region->bytes, region->size) + region->size;
        *entry++ = (CopiedRegion){region, region->size};
        region->copies++;
    }
    return copy;
}

void heap_restore(const HeapCopy *copy) {
    const char *bytes = (const char *)(copy->regions + copy->count);
    release_regions(copy->heap);
    memcpy(copy->root, bytes, copy->root_size);
    bytes += copy->root_size;
    copy->heap->regions = NULL;
    for (const CopiedRegion *entry = copy->regions; entry < copy->regions + copy->count; entry++) {
        link_region(copy->heap, entry->region, entry->size);
        ASAN_UNPOISON_MEMORY_REGION(entry->region->bytes, entry->size);
        memcpy(entry->region->bytes, bytes, entry->size);
        bytes += entry->size;
    }
}

void heap_copy_free(HeapCopy *copy) {
    for (size_t i = 0; copy && i < copy->count; i++) {
        Region *region = copy->regions[i].region;
        if (--region->copies == 0 && !region->link) free(region);
    }
    free(copy);
}
