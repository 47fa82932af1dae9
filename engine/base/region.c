#include "base/region.h"

#include <stdlib.h>

static size_t released_bytes;

void region_visit_pages(const RegionList *list, void (*visit)(PoolPage *page)) {
    for (Region *region = list->first; region; region = region->next)
        for (size_t at = 0; region->is_chunk && at < region->size; at += POOL_PAGE_SIZE)
            visit(pool_page_of(region_contents(region) + at));
}

void region_link(RegionList *list, Region *region, size_t size) {
    region->next = list->first;
    region->link = &list->first;
    region->size = size;
    if (region->next) region->next->link = &region->next;
    list->first = region;
    list->count++;
    list->size += size;
}

void region_unlink(RegionList *list, Region *region) {
    *region->link = region->next;
    if (region->next) region->next->link = region->link;
    region->link = NULL;
    list->count--;
    list->size -= region->size;
}

void region_release(RegionList *list, Region *region) {
    region_unlink(list, region);
    if (region->copies)
        released_bytes += region->size;
    else
        free((char *)region - region->padding);
}

void region_release_all(RegionList *list) {
    for (Region *region = list->first, *next = NULL; region; region = next) {
        next = region->next;
        region_release(list, region);
    }
}

void region_revive(RegionList *list, Region *region, size_t size) {
    released_bytes -= region->size;
    region_link(list, region, size);
}

void region_free_released(Region *region) {
    released_bytes -= region->size;
    free((char *)region - region->padding);
}

size_t region_released_bytes(void) {
    return released_bytes;
}
