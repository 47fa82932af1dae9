/* A copy of up to a page of memory, which takes little room if it is like an earlier one, or mostly spare.
 * Copies are counted, and never change. Not thread-safe. */
#pragma once

#include "base/pool.h"

enum { PAGE_COPY_SIZE = POOL_PAGE_SIZE };

typedef struct PageCopy PageCopy;

/* A bit for each 8 bytes of a page. */
typedef struct WordSet {
    uint64_t bits[PAGE_COPY_SIZE / 8 / 64];
} WordSet;

/* The words in `spare` may be restored as anything. `like` is NULL or an earlier copy of the same place,
 * which is shared if nothing else has changed. NULL when out of memory. */
PageCopy *page_copy(const char *bytes, size_t size, const WordSet *spare, PageCopy *like);

void page_copy_restore(const PageCopy *copy, char *bytes);

/* Both accept NULL. */
PageCopy *page_copy_retain(PageCopy *copy);
void page_copy_release(PageCopy *copy);

/* The memory that all of them take. */
size_t page_copies_size(void);
