#define _GNU_SOURCE
#include "platform/paging.h"

#include <malloc.h>
#include <sys/mman.h>

void prefer_huge_pages(void *memory, size_t size) {
    madvise(memory, size, MADV_HUGEPAGE);
}

void return_free_pages(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
