#include "render/compose/depth_sort.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

_Static_assert((int)DEPTH_BITS <= 2 * DIGIT_BITS, "two digits hold any depth");

/* By a digit of how far each depth is above `lowest`, which is at most `range`. The arrays change places. */
static void sort_by_digit(DepthSort *sort, uint32_t lowest, uint32_t range, int shift) {
    DepthKeys from = sort->entries;
    uint32_t starts[DIGIT_VALUES + 1],
        values = range >> shift < DIGIT_VALUES ? (range >> shift) + 1 : DIGIT_VALUES;
    memset(starts, 0, (values + 1) * sizeof *starts);
    for (size_t i = 0; i < from.count; i++)
        starts[((from.items[i].depth - lowest) >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 1; digit < values; digit++) starts[digit] += starts[digit - 1];
    array_resize(&sort->spare, from.count);
    DepthKey *to = sort->spare.items;
    for (size_t i = 0; i < from.count; i++)
        to[starts[((from.items[i].depth - lowest) >> shift) % DIGIT_VALUES]++] = from.items[i];
    sort->entries = sort->spare;
    sort->spare = from;
}

bool depth_sort(DepthSort *sort) {
    const DepthKey *entries = sort->entries.items;
    size_t count = sort->entries.count, sorted = 1;
    while (sorted < count && entries[sorted - 1].depth <= entries[sorted].depth) sorted++;
    if (sorted >= count) return false;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = entries[i].depth < lowest ? entries[i].depth : lowest;
        highest = entries[i].depth > highest ? entries[i].depth : highest;
    }
    sort_by_digit(sort, lowest, highest - lowest, 0);
    if (highest - lowest >= DIGIT_VALUES) sort_by_digit(sort, lowest, highest - lowest, DIGIT_BITS);
    return true;
}

void depth_sort_free(DepthSort *sort) {
    array_free(&sort->entries);
    array_free(&sort->spare);
}
