#define _GNU_SOURCE
#include "platform/huge_pages.h"

#include <sys/mman.h>

void prefer_huge_pages(void *memory, size_t size) {
    madvise(memory, size, MADV_HUGEPAGE);
}
