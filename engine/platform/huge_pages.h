#pragma once

#include <stddef.h>

/* Asks for the memory to be mapped in large pages, which spares a walk over much of it most of its address
 * translations. It is only advice. */
void prefer_huge_pages(void *memory, size_t size);
