/* What a heap takes from the system. For heap.c and heap_copy.c alone. */
#pragma once

#include "base/pool.h"

#include <stdalign.h>
#include <stdbool.h>
#include <stddef.h>

/* One allocation from the system. */
typedef struct Region {
    struct Region *next;
    struct Region **link; /* The list's pointer to this one; NULL once it is released. */
    size_t size;          /* Of the bytes that are in use. */
    /* The copies that would restore it, the last taken or restored first. While it has any, it is neither
     * freed nor moved. */
    struct RegionCopy *copies;
    size_t padding; /* From the start of the allocation, for one that is aligned. */
    bool is_chunk;  /* It holds pools' pages. They begin at POOL_PAGE_SIZE, and `size` counts only them. */
    alignas(16) char bytes[];
} Region;

typedef struct RegionList {
    Region *first;
    size_t count, size; /* Of the regions, and of their bytes that are in use. */
} RegionList;

/* Where the bytes that are in use begin. */
static inline char *region_contents(Region *region) {
    return region->is_chunk ? (char *)region + POOL_PAGE_SIZE : region->bytes;
}

/* Visits the pools' pages in each chunk of the list. */
void region_visit_pages(const RegionList *list, void (*visit)(PoolPage *page));

void region_link(RegionList *list, Region *region, size_t size);
void region_unlink(RegionList *list, Region *region);

/* Unlinks the region, and frees it unless it has copies. */
void region_release(RegionList *list, Region *region);
void region_release_all(RegionList *list);

/* The two ends of a released region that had copies. */
void region_revive(RegionList *list, Region *region, size_t size);
void region_free_released(Region *region);

/* Of the regions of every heap that only copies keep. */
size_t region_released_bytes(void);
