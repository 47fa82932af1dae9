#include "base/array.h"

#include "base/memory.h"

void *array_grow(Heap *heap, void *items, size_t *capacity, size_t needed, size_t size) {
    size_t old_bytes = *capacity * size, doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    if (!heap) return memory_resize(items, *capacity, size);
    void *grown = *capacity <= SIZE_MAX / size ? heap_resize(heap, items, old_bytes, *capacity * size) : NULL;
    if (!grown) memory_exhausted();
    return grown;
}

void array_release(Heap *heap, void *items, size_t bytes) {
    heap ? heap_release(heap, items, bytes) : free(items);
}
