/* Working memory that the engine cannot go on without. When the system has none, these say so on stderr
 * and exit with status 1. Memory whose size a file or a script dictates comes from plain malloc, or
 * heap_resize, so that its failure can be an ordinary error. Release what these give with free(). */
#pragma once

#include <stddef.h>
#include <stdint.h>

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_string(const char *text);
_Noreturn void memory_exhausted(void);

/* If set, memory_exhausted calls it just before the exit. */
extern void (*memory_on_exhausted)(void);

/* The first address from `block` that is a multiple of `alignment`, a power of two. Not every C library has
 * aligned_alloc, so such a block is allocated that much larger. */
static inline void *memory_align(void *block, size_t alignment) {
    return (char *)block + (-(uintptr_t)block & (alignment - 1));
}
