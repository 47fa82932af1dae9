#include "platform/paging.h"

void prefer_huge_pages(void *memory, size_t size) {
    (void)memory, (void)size;
}

void return_free_pages(void) {}
