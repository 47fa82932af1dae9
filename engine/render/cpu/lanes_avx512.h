#pragma once

#define LANES 16
#include "render/cpu/lanes.h"

#include <immintrin.h>

KERNEL LaneSet words_having(const uint64_t *words, uint64_t bits) {
    return _mm512_test_epi64_mask((__m512i)lanes_load(words), _mm512_set1_epi64((long long)bits));
}

KERNEL LaneSet lanes_equal(Pixels a, Pixels b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}

KERNEL Pixels lanes_select(LaneSet lanes, Pixels inside, Pixels outside) {
    return (Pixels)_mm512_mask_blend_epi32((__mmask16)lanes, (__m512i)outside, (__m512i)inside);
}

KERNEL Pixels lanes_load_some(const uint32_t *from, LaneSet lanes) {
    return (Pixels)_mm512_maskz_loadu_epi32((__mmask16)lanes, from);
}

KERNEL Pixels lanes_gather(const uint32_t *from, Ints indices) {
    return (Pixels)_mm512_i32gather_epi32((__m512i)indices, from, 4);
}

KERNEL PixelPairs lanes_gather_pairs(const uint32_t *from, Ints indices) {
    __m512i low = _mm512_i32gather_epi64(_mm512_castsi512_si256((__m512i)indices), from, 4);
    __m512i high = _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((__m512i)indices, 1), from, 4);
    Ints even = lane_numbers() * 2;
    return (PixelPairs){(Pixels)_mm512_permutex2var_epi32(low, (__m512i)even, high),
                        (Pixels)_mm512_permutex2var_epi32(low, (__m512i)(even + 1), high)};
}

KERNEL Pixels lanes_pick(Pixels from, Ints indices) {
    return (Pixels)_mm512_permutexvar_epi32((__m512i)indices, (__m512i)from);
}

KERNEL Pixels lanes_add_saturated(Pixels a, Pixels b) {
    return (Pixels)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

KERNEL Floats lanes_min(Floats a, Floats b) {
    return _mm512_min_ps(a, b);
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return _mm512_max_ps(a, b);
}

KERNEL Floats lanes_sqrt(Floats a) {
    return _mm512_sqrt_ps(a);
}
