#include "base/array.h"

#include "base/memory.h"

void *array_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    return memory_resize(items, *capacity, size);
}
