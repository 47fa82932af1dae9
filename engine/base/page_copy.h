/* A copy of up to a page of memory, which takes little room if it is like an earlier one. Copies are counted,
 * and never change. Not thread-safe. */
#pragma once

#include <stddef.h>

enum { PAGE_COPY_SIZE = 4096 };

typedef struct PageCopy PageCopy;

/* `like` is NULL or an earlier copy of the same place, which is shared if nothing has changed. NULL when out
 * of memory. */
PageCopy *page_copy(const char *bytes, size_t size, PageCopy *like);

void page_copy_restore(const PageCopy *copy, char *bytes);

/* Both accept NULL. */
PageCopy *page_copy_retain(PageCopy *copy);
void page_copy_release(PageCopy *copy);

/* The memory that all of them take. */
size_t page_copies_size(void);
