#pragma once

#define LANES 8
#include "render/cpu/lanes.h"

#include <immintrin.h>

KERNEL LaneSet words_having(const uint64_t *words, uint64_t bits) {
    __m256i common = (__m256i)lanes_load(words) & _mm256_set1_epi64x((long long)bits);
    return (LaneSet)_mm256_movemask_pd((__m256d)(common == 0)) ^ 15;
}

KERNEL LaneSet lanes_set(Pixels mask) {
    return (LaneSet)_mm256_movemask_ps((__m256)mask);
}

KERNEL Pixels lanes_load_some(const uint32_t *from, LaneSet lanes) {
    return (Pixels)_mm256_maskload_epi32((const int *)from, (__m256i)lanes_mask(lanes));
}

KERNEL Pixels lanes_gather(const uint32_t *from, Ints indices) {
    return (Pixels)_mm256_i32gather_epi32((const int *)from, (__m256i)indices, 4);
}

KERNEL PixelPairs lanes_gather_pairs(const uint32_t *from, Ints indices) {
    const long long *pairs = (const void *)from;
    __m256i order = _mm256_permute4x64_epi64((__m256i)indices, _MM_SHUFFLE(3, 1, 2, 0));
    __m256 low = (__m256)_mm256_i32gather_epi64(pairs, _mm256_castsi256_si128(order), 4);
    __m256 high = (__m256)_mm256_i32gather_epi64(pairs, _mm256_extracti128_si256(order, 1), 4);
    return (PixelPairs){(Pixels)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                        (Pixels)_mm256_shuffle_ps(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
}

KERNEL Pixels lanes_pick(Pixels from, Ints indices) {
    return (Pixels)_mm256_permutevar8x32_epi32((__m256i)from, (__m256i)indices);
}

KERNEL Pixels lanes_add_saturated(Pixels a, Pixels b) {
    return (Pixels)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

KERNEL Channels lanes_over_255(Channels channels) {
    return (Channels)_mm256_mulhi_epu16((__m256i)channels, _mm256_set1_epi16(257));
}

KERNEL Floats lanes_min(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

KERNEL Floats lanes_sqrt(Floats a) {
    return _mm256_sqrt_ps(a);
}
