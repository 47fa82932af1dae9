/* Growable arrays. A zeroed one is empty, and takes the system's memory. One that is part of a game must have
 * its `heap` set first. Growth moves the items; the macros may evaluate `array` more than once. */
#pragma once

#include "base/heap.h"

#include <stdlib.h>

#define ARRAY(Item)             \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
        Heap *heap;             \
    }

#define COUNT_OF(items) (sizeof(items) / sizeof((items)[0]))

__attribute__((returns_nonnull)) void *array_grow(Heap *heap, void *items, size_t *capacity, size_t needed,
                                                  size_t size);
void array_release(Heap *heap, void *items, size_t bytes);

/* Makes room for `needed` items in all. */
#define array_reserve(array, needed)                                                                     \
    ((needed) > (array)->capacity                                                                        \
         ? (void)((array)->items = array_grow((array)->heap, (array)->items, &(array)->capacity, needed, \
                                              sizeof *(array)->items))                                   \
         : (void)0)

/* Sets the count. New items are uninitialised. */
#define array_resize(array, size) (array_reserve(array, size), (void)((array)->count = (size)))

/* Adds an uninitialised item and gives its address: `*array_push(&numbers) = 3`. */
#define array_push(array) (array_reserve(array, (array)->count + 1), &(array)->items[(array)->count++])

#define array_free(array)                                                                      \
    (array_release((array)->heap, (array)->items, (array)->capacity * sizeof *(array)->items), \
     (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
