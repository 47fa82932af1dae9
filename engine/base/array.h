/* Growable arrays. A zeroed one is empty. Growth moves the items; the macros may evaluate `array` twice. */
#pragma once

#include <stdlib.h>

#define ARRAY(Item)             \
    struct {                    \
        Item *items;            \
        size_t count, capacity; \
    }

#define COUNT_OF(items) (sizeof(items) / sizeof((items)[0]))

__attribute__((returns_nonnull)) void *array_grow(void *items, size_t *capacity, size_t needed, size_t size);

/* Makes room for `needed` items in all. */
#define array_reserve(array, needed)                                                                       \
    ((needed) > (array)->capacity ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, \
                                                                       needed, sizeof *(array)->items))    \
                                  : (void)0)

/* Sets the count. New items are uninitialised. */
#define array_resize(array, size) (array_reserve(array, size), (void)((array)->count = (size)))

/* Adds an uninitialised item and gives its address: `*array_push(&numbers) = 3`. */
#define array_push(array) (array_reserve(array, (array)->count + 1), &(array)->items[(array)->count++])

#define array_free(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
