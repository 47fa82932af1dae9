#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void (*memory_on_exhausted)(void);

void memory_exhausted(void) {
    fputs("enginejs: out of memory\n", stderr);
    fflush(NULL);
    if (memory_on_exhausted) memory_on_exhausted();
    _Exit(EXIT_FAILURE); /* Exit handlers could need memory, or wait for other threads. */
}

void *memory_zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block) memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) memory_exhausted();
    void *resized = realloc(block, bytes ? bytes : 1);
    if (!resized) memory_exhausted();
    return resized;
}

char *memory_copy_string(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_resize(NULL, size, 1), text, size);
}
