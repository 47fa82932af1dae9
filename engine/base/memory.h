/* Working memory that the engine cannot go on without. When the system has none, these say so on stderr
 * and exit with status 1. Memory whose size a file or a script dictates comes from plain malloc, or
 * heap_resize, so that its failure can be an ordinary error. Release what these give with free(). */
#pragma once

#include <stddef.h>

__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t size);
__attribute__((returns_nonnull)) char *memory_copy_string(const char *text);
_Noreturn void memory_exhausted(void);
