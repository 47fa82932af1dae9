/* Four lanes in plain C, which compilers turn into SSE2 or NEON. */
#pragma once

#define LANES 4
#include "render/cpu/lanes.h"

#include <math.h>

KERNEL LaneSet words_having(const uint64_t *words, uint64_t bits) {
    return (LaneSet)((words[0] & bits) != 0) | (LaneSet)((words[1] & bits) != 0) << 1;
}

KERNEL LaneSet lanes_set(Pixels mask) {
    Pixels bits = mask & (Pixels){1, 2, 4, 8};
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return bits[0] | bits[1];
}

KERNEL Pixels lanes_load_some(const uint32_t *from, LaneSet lanes) {
    if (lanes == ALL_LANES) return lanes_load(from);
    return (Pixels){lanes & 1 ? from[0] : 0, lanes & 2 ? from[1] : 0, lanes & 4 ? from[2] : 0,
                    lanes & 8 ? from[3] : 0};
}

KERNEL Pixels lanes_gather(const uint32_t *from, Ints indices) {
    return (Pixels){from[indices[0]], from[indices[1]], from[indices[2]], from[indices[3]]};
}

KERNEL PixelPairs lanes_gather_pairs(const uint32_t *from, Ints indices) {
    return (PixelPairs){lanes_gather(from, indices), lanes_gather(from + 1, indices)};
}

KERNEL Pixels lanes_pick(Pixels from, Ints indices) {
    indices &= LANES - 1;
    return (Pixels){from[indices[0]], from[indices[1]], from[indices[2]], from[indices[3]]};
}

KERNEL Pixels lanes_add_saturated(Pixels a, Pixels b) {
    Bytes sum = (Bytes)a + (Bytes)b;
    return (Pixels)(sum | (Bytes)(sum < (Bytes)a));
}

KERNEL Channels lanes_over_255(Channels channels) {
    return (channels + (channels >> 8)) >> 8;
}

KERNEL Floats lanes_min(Floats a, Floats b) {
    return (Floats)lanes_select((Pixels)(a < b), (Pixels)a, (Pixels)b);
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return (Floats)lanes_select((Pixels)(a > b), (Pixels)a, (Pixels)b);
}

KERNEL Floats lanes_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
