#include "base/heap_copy.h"

#include "base/page_copy.h"

#include <stdlib.h>
#include <string.h>

enum { PAGES_BETWEEN_CHECKS = 8, MALLOC_OVERHEAD = 16 };

/* One state of a region, which all the HeapCopies that found it so share. */
typedef struct RegionCopy {
    struct RegionCopy *next, **link; /* In the region's `copies`. */
    Region *region;
    size_t size, references;
    PageCopy *pages[]; /* In a copy that is not whole, some are out of date or NULL. */
} RegionCopy;

/* The root is filed under an empty region, the heap's `root_region`, so that its copies find each other too.
 */
struct HeapCopy {
    Heap *heap;
    char *root;
    RegionCopy *root_copy;
    bool is_whole;
    size_t count, capacity;
    RegionCopy *regions[];
};

typedef struct Progress {
    ShouldStop *should_stop;
    void *context;
    size_t pages;
    bool has_stopped, has_failed;
} Progress;

static size_t list_bytes; /* Of both structs. */

static size_t page_count(size_t size) {
    return (size + PAGE_COPY_SIZE - 1) / PAGE_COPY_SIZE;
}

static size_t region_copy_bytes(size_t size) {
    return sizeof(RegionCopy) + page_count(size) * sizeof(PageCopy *) + MALLOC_OVERHEAD;
}

static size_t heap_copy_bytes(size_t capacity) {
    return sizeof(HeapCopy) + capacity * sizeof(RegionCopy *);
}

static void link_first(RegionCopy *copy) {
    copy->link = &copy->region->copies;
    copy->next = *copy->link;
    if (copy->next) copy->next->link = &copy->next;
    *copy->link = copy;
}

static void unlink_copy(RegionCopy *copy) {
    *copy->link = copy->next;
    if (copy->next) copy->next->link = copy->link;
}

static void release(RegionCopy *copy) {
    if (!copy || --copy->references > 0) return;
    for (size_t i = 0; i < page_count(copy->size); i++) page_copy_release(copy->pages[i]);
    unlink_copy(copy);
    if (!copy->region->copies && !copy->region->link) region_free_released(copy->region);
    list_bytes -= region_copy_bytes(copy->size);
    free(copy);
}

static void add_to_set(char *run, size_t size, void *words) {
    size_t at = (uintptr_t)run % POOL_PAGE_SIZE / 8, end = at + size / 8;
    for (size_t count = 0; at < end; at += count) {
        count = end - at < 64 - at % 64 ? end - at : 64 - at % 64;
        ((WordSet *)words)->bits[at / 64] |= UINT64_MAX >> (64 - count) << at % 64;
    }
}

static PageCopy *copy_page(const Region *region, const char *bytes, size_t left, PageCopy *like,
                           Progress *progress) {
    if (progress->has_stopped) return page_copy_retain(like);
    size_t size = left < PAGE_COPY_SIZE ? left : PAGE_COPY_SIZE;
    ASAN_UNPOISON_MEMORY_REGION(bytes, size); /* Spare blocks are read too. */
    WordSet spare = {0};
    if (region->is_chunk) pool_visit_spare(pool_page_of(bytes), add_to_set, &spare);
    PageCopy *page = page_copy(bytes, size, &spare, like);
    bool is_time_to_ask = progress->should_stop && ++progress->pages % PAGES_BETWEEN_CHECKS == 0;
    progress->has_failed = !page;
    progress->has_stopped = !page || (is_time_to_ask && progress->should_stop(progress->context));
    return page;
}

static RegionCopy *copy_region(Region *region, const char *bytes, size_t size, Progress *progress) {
    RegionCopy *last = region->copies, *copy = malloc(region_copy_bytes(size) - MALLOC_OVERHEAD);
    if (!copy) {
        progress->has_stopped = progress->has_failed = true;
        return NULL;
    }
    *copy = (RegionCopy){.region = region, .size = size, .references = 1};
    list_bytes += region_copy_bytes(size);
    link_first(copy);
    bool is_same = last && last->size == size;
    for (size_t i = 0, at = 0; at < size; i++, at += PAGE_COPY_SIZE) {
        PageCopy *like = last && at < last->size ? last->pages[i] : NULL;
        copy->pages[i] = copy_page(region, bytes + at, size - at, like, progress);
        is_same = is_same && copy->pages[i] == like;
    }
    if (!is_same) return copy;
    release(copy);
    last->references++;
    return last;
}

static bool make_root_region(Heap *heap) {
    if (heap->root_region) return true;
    heap->root_region = calloc(1, sizeof(Region));
    if (heap->root_region) region_link(&heap->regions, heap->root_region, 0);
    return heap->root_region != NULL;
}

HeapCopy *heap_copy(Heap *heap, void *root, size_t root_size, ShouldStop *should_stop, void *context) {
    HeapCopy *copy = make_root_region(heap) ? malloc(heap_copy_bytes(heap->regions.count)) : NULL;
    if (!copy) return NULL;
    *copy = (HeapCopy){.heap = heap, .root = root, .capacity = heap->regions.count};
    list_bytes += heap_copy_bytes(copy->capacity);
    Progress progress = {should_stop, context, 0, false, false};
    copy->root_copy = copy_region(heap->root_region, root, root_size, &progress);
    for (Region *region = heap->regions.first; region && !progress.has_stopped; region = region->next)
        if (region != heap->root_region)
            copy->regions[copy->count++] =
                copy_region(region, region_contents(region), region->size, &progress);
    copy->is_whole = !progress.has_stopped;
    if (!progress.has_failed) return copy;
    heap_copy_free(copy);
    return NULL;
}

bool heap_copy_is_whole(const HeapCopy *copy) {
    return copy->is_whole;
}

static void restore_pages(RegionCopy *copy, char *bytes) {
    ASAN_UNPOISON_MEMORY_REGION(bytes, copy->size);
    for (size_t i = 0; i < page_count(copy->size); i++)
        page_copy_restore(copy->pages[i], bytes + i * PAGE_COPY_SIZE);
    unlink_copy(copy);
    link_first(copy);
}

static void clear_spare(char *run, size_t size, __attribute__((unused)) void *data) {
    memset(run, 0, size);
    ASAN_POISON_MEMORY_REGION(run, size);
}

static void clear_spare_blocks(PoolPage *page) {
    pool_visit_spare(page, clear_spare, NULL);
}

void heap_restore(const HeapCopy *copy) {
    Heap *heap = copy->heap;
    region_release_all(&heap->regions);
    restore_pages(copy->root_copy, copy->root);
    heap->regions = (RegionList){.first = NULL};
    region_revive(&heap->regions, heap->root_region, 0);
    for (size_t i = copy->count; i-- > 0;) {
        RegionCopy *saved = copy->regions[i];
        region_revive(&heap->regions, saved->region, saved->size);
        restore_pages(saved, region_contents(saved->region));
    }
    /* Only now is every pool back, which knows some of the spare blocks. */
    region_visit_pages(&heap->regions, clear_spare_blocks);
}

void heap_copy_free(HeapCopy *copy) {
    if (!copy) return;
    release(copy->root_copy);
    for (size_t i = 0; i < copy->count; i++) release(copy->regions[i]);
    list_bytes -= heap_copy_bytes(copy->capacity);
    free(copy);
}

size_t heap_copies_size(void) {
    return list_bytes + page_copies_size() + region_released_bytes();
}
