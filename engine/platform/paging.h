/* Advice to the system about the process's memory. */
#pragma once

#include <stddef.h>

/* Asks for the memory to be mapped in huge pages, so that a pass over it has fewer TLB misses. */
void prefer_huge_pages(void *memory, size_t size);

/* Gives the system the pages that free() has kept, also those between blocks in use. */
void return_free_pages(void);
