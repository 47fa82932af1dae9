#include "render/compose/depth_sort.h"

enum { DIGIT_BITS = (DEPTH_BITS + 1) / 2, DIGIT_VALUES = 1 << DIGIT_BITS };

static void sort_by_digit(const DepthKey *from, DepthKey *to, size_t count, int shift) {
    uint32_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i].depth >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++) starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) to[starts[(from[i].depth >> shift) % DIGIT_VALUES]++] = from[i];
}

bool depth_sort(DepthSort *sort) {
    DepthKey *entries = sort->entries.items;
    size_t count = sort->entries.count, sorted = 1;
    while (sorted < count && entries[sorted - 1].depth <= entries[sorted].depth) sorted++;
    if (sorted >= count) return false;
    array_reserve(&sort->spare, count);
    sort_by_digit(entries, sort->spare.items, count, 0);
    sort_by_digit(sort->spare.items, entries, count, DIGIT_BITS);
    return true;
}

void depth_sort_free(DepthSort *sort) {
    array_free(&sort->entries);
    array_free(&sort->spare);
}
