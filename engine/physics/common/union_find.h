/* Disjoint sets of numbers, as a forest in which each number's entry is its parent. */
#pragma once

#include <stdint.h>

static inline uint32_t set_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

/* A set is named by its least number. */
static inline void unite(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_of(parents, a);
    b = set_of(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
}
