/* Vectors of LANES pixels, and the few operations on them that each instruction set supplies in its own
 * lanes_*.h. The rest is the compiler's vector arithmetic. */
#pragma once

#include <stdint.h>
#include <string.h>

#ifndef LANES
#define LANES 4
#endif

#define KERNEL static inline __attribute__((always_inline))

typedef uint32_t Pixels __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));
typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef uint16_t Channels __attribute__((vector_size(LANES * 4))); /* Two of each pixel's four. */
typedef uint8_t Bytes __attribute__((vector_size(LANES * 4)));

/* One bit for each lane. */
typedef uint32_t LaneSet;
#define ALL_LANES ((1U << LANES) - 1)

typedef struct PixelPairs {
    Pixels first, second;
} PixelPairs;

/* One bit for each of LANES / 2 words: whether it has any of `bits`. */
KERNEL LaneSet words_having(const uint64_t *words, uint64_t bits);
/* The lanes of a mask: a vector with all bits set in some lanes, and none in the others. */
KERNEL LaneSet lanes_set(Pixels mask);
/* Touches no memory for the other lanes, which are 0. */
KERNEL Pixels lanes_load_some(const uint32_t *from, LaneSet lanes);
KERNEL Pixels lanes_gather(const uint32_t *from, Ints indices);
/* Each indexed pixel and the one after it. */
KERNEL PixelPairs lanes_gather_pairs(const uint32_t *from, Ints indices);
KERNEL Pixels lanes_pick(Pixels from, Ints indices);
KERNEL Pixels lanes_add_saturated(Pixels a, Pixels b);
/* Each channel times 257 / 65536, rounded down. Add 128 first to divide by 255, rounding to nearest. */
KERNEL Channels lanes_over_255(Channels channels);
/* Each gives `b` where `a` is not a number. */
KERNEL Floats lanes_min(Floats a, Floats b);
KERNEL Floats lanes_max(Floats a, Floats b);
KERNEL Floats lanes_sqrt(Floats a);

KERNEL LaneSet first_lanes(int count) {
    return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

KERNEL Pixels lanes_load(const void *from) {
    Pixels pixels;
    memcpy(&pixels, from, sizeof pixels);
    return pixels;
}

KERNEL void lanes_store(void *to, Pixels pixels) {
    memcpy(to, &pixels, sizeof pixels);
}

KERNEL Pixels same_pixels(uint32_t pixel) {
    return (Pixels){0} + pixel;
}

KERNEL Floats same_floats(float value) {
    return value - (Floats){0};
}

KERNEL Ints lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return (Ints)lanes_load(numbers);
}

KERNEL Pixels lanes_mask(LaneSet lanes) {
    Pixels bits = same_pixels(1) << (Pixels)lane_numbers();
    return (Pixels)((bits & lanes) == bits);
}

KERNEL Pixels lanes_select(Pixels mask, Pixels inside, Pixels outside) {
    return (mask & inside) | (~mask & outside);
}

KERNEL Floats to_floats(Ints ints) {
    return __builtin_convertvector(ints, Floats);
}

KERNEL Ints truncated(Floats floats) {
    return __builtin_convertvector(floats, Ints);
}

KERNEL Floats lanes_abs(Floats floats) {
    return (Floats)((Ints)floats & INT32_MAX);
}

KERNEL Floats lanes_clamp(Floats floats, float low, float high) {
    return lanes_min(lanes_max(floats, same_floats(low)), same_floats(high));
}
