/* The arrays of a world. All of them take their memory from the game's heap, and keep it from one step to the
 * next, so a steady step allocates nothing. One Storage lists them, and frees them together. */
#pragma once

#include "base/array.h"

#include <string.h>

/* No index. */
#define NONE UINT32_MAX

/* Where an ARRAY keeps its members. */
typedef struct StoredArray {
    const void *items;
    const size_t *capacity;
    size_t item_size;
} StoredArray;

/* Set `heap` before use. */
typedef ARRAY(StoredArray) Storage;

#define STORED(array) ((StoredArray){&(array)->items, &(array)->capacity, sizeof *(array)->items})

/* Empties an ARRAY. A zeroed one joins the storage, and must not move from then on. */
#define storage_clear(storage, array)                                                               \
    ((array)->heap ? (void)0                                                                        \
                   : (void)(*array_push(storage) = STORED(array), (array)->heap = (storage)->heap), \
     (array)->count = 0)

/* As storage_clear, but leaves `size` zeroed items, at least one. */
#define storage_zero(storage, array, size)                     \
    (storage_clear(storage, array), array_resize(array, size), \
     memset((array)->items, 0, (size) * sizeof *(array)->items))

/* Loops over the items of an ARRAY that does not move meanwhile. */
#define FOR_EACH_ITEM(Item, name, array) \
    for (Item *name = (array).items; (size_t)((name) - (array).items) < (array).count; (name)++)

/* The same, for one whose count does not change either. A hot loop then need not read it again after each
 * write. */
#define FOR_EACH_FIXED(Item, name, array)                                                       \
    for (Item *name = (array).items, *name##_end = (array).count ? name + (array).count : name; \
         (name) != name##_end; (name)++)

static inline void storage_free(Storage *storage) {
    FOR_EACH_ITEM (const StoredArray, array, *storage) {
        void *items = NULL;
        memcpy(&items, array->items, sizeof items);
        heap_release(storage->heap, items, *array->capacity * array->item_size);
    }
    array_free(storage);
}

/* How many items ahead of its work a loop prefetches. */
#define AHEAD ((size_t)8)

/* For hot helpers, and for those that only prefetch, whose calls a compiler would otherwise drop. */
#define INLINED __attribute__((always_inline)) static inline

INLINED void prefetch_bytes(const void *start, size_t size) {
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += 64) __builtin_prefetch((const char *)start + at);
    __builtin_prefetch((const char *)start + size - 1);
}
