/* A stable radix sort of indices by key. */
#pragma once

#include "physics/common/arrays.h"

typedef struct Keyed {
    uint64_t key;
    uint32_t item;
} Keyed;

/* Clear it before use. */
typedef struct Sorter {
    ARRAY(Keyed) entries;
    ARRAY(Keyed) spare;
} Sorter;

static inline void sorter_clear(Sorter *sorter, Storage *storage) {
    storage_clear(storage, &sorter->entries);
    storage_clear(storage, &sorter->spare);
}

static inline void sorter_add(Sorter *sorter, uint64_t key, size_t item) {
    *array_push(&sorter->entries) = (Keyed){key, (uint32_t)item};
}

/* Puts `count` entries from `first` on in ascending order of key. */
void sorter_sort_range(Sorter *sorter, size_t first, size_t count);

static inline void sorter_sort(Sorter *sorter) {
    sorter_sort_range(sorter, 0, sorter->entries.count);
}

/* A key that ascends as the number does. */
static inline uint64_t number_key(double number) {
    uint64_t bits = 0;
    number += 0; /* Turns -0 into 0. */
    memcpy(&bits, &number, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}
