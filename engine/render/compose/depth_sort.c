#include "render/compose/depth_sort.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

/* `field` is the offset of the depth or of the footing. */
static inline uint32_t digit_of(const DepthKey *key, size_t field, int shift) {
    uint32_t value;
    memcpy(&value, (const char *)key + field, sizeof value);
    return (value >> shift) % DIGIT_VALUES;
}

/* By a field that runs from 0 to `range`. With each digit, the arrays change places. */
static void sort_by_field(DepthSort *sort, size_t field, uint32_t range) {
    for (int shift = 0; range; shift += DIGIT_BITS, range >>= DIGIT_BITS) {
        DepthKeys from = sort->entries;
        uint32_t starts[DIGIT_VALUES + 1], values = range < DIGIT_VALUES ? range + 1 : DIGIT_VALUES;
        memset(starts, 0, (values + 1) * sizeof *starts);
        for (size_t i = 0; i < from.count; i++) starts[digit_of(&from.items[i], field, shift) + 1]++;
        for (size_t digit = 1; digit < values; digit++) starts[digit] += starts[digit - 1];
        array_resize(&sort->spare, from.count);
        DepthKey *to = sort->spare.items;
        for (size_t i = 0; i < from.count; i++)
            to[starts[digit_of(&from.items[i], field, shift)]++] = from.items[i];
        sort->entries = sort->spare;
        sort->spare = from;
    }
}

static inline uint64_t rank_of(const DepthKey *key) {
    return (uint64_t)key->depth << 32 | key->footing;
}

static inline uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t most(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* Moves both fields to start at 0, so that they have few digits, and returns the greatest of each. The two
 * footings that are no y are brought next to those that are. */
static DepthKey narrow(DepthKey *keys, size_t count) {
    DepthKey low = {UINT32_MAX, FOOTING_OVER, 0}, high = {0};
    for (size_t i = 0; i < count; i++) {
        low.depth = least(low.depth, keys[i].depth);
        high.depth = most(high.depth, keys[i].depth);
        low.footing = least(low.footing, keys[i].footing - 1); /* These wrap round. */
        high.footing = most(high.footing, keys[i].footing + 1);
    }
    if (low.footing > high.footing) { /* None is a y. */
        high.footing = low.footing != UINT32_MAX;
        low.footing = 0;
    }
    for (size_t i = 0; i < count; i++) {
        keys[i].depth -= low.depth;
        keys[i].footing = least(most(keys[i].footing, low.footing), high.footing) - low.footing;
    }
    return (DepthKey){high.depth - low.depth, high.footing - low.footing, 0};
}

bool depth_sort(DepthSort *sort) {
    DepthKey *entries = sort->entries.items;
    size_t count = sort->entries.count, sorted = 1;
    while (sorted < count && rank_of(&entries[sorted - 1]) <= rank_of(&entries[sorted])) sorted++;
    if (sorted >= count) return false;
    DepthKey range = narrow(entries, count);
    sort_by_field(sort, offsetof(DepthKey, footing), range.footing);
    sort_by_field(sort, offsetof(DepthKey, depth), range.depth);
    return true;
}

void depth_sort_free(DepthSort *sort) {
    array_free(&sort->entries);
    array_free(&sort->spare);
}
