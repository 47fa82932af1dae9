/* A vector of floats, as wide as this file is compiled for, and what C has no operator for. */
#pragma once

#include "physics/rigid/kernel.h"

#if defined FOR_AVX512
#include <immintrin.h>

#define LANES 16

typedef float Floats __attribute__((vector_size(64)));

KERNEL Floats lanes_min(Floats a, Floats b) {
    return _mm512_min_ps(a, b);
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return _mm512_max_ps(a, b);
}

KERNEL Floats lanes_sqrt(Floats a) {
    return _mm512_sqrt_ps(a);
}

KERNEL bool lanes_any(Floats truths) {
    return _mm512_movepi32_mask((__m512i)truths);
}

KERNEL Floats lanes_join(const Quad *parts) {
    __m512 lanes = _mm512_mask_broadcast_f32x4(_mm512_castps128_ps512(parts[0]), 0x00f0, parts[1]);
    return _mm512_mask_broadcast_f32x4(_mm512_mask_broadcast_f32x4(lanes, 0x0f00, parts[2]), 0xf000,
                                       parts[3]);
}

KERNEL Quad lanes_part(Floats lanes, int part) {
    return part == 0   ? _mm512_castps512_ps128(lanes)
           : part == 1 ? _mm512_extractf32x4_ps(lanes, 1)
           : part == 2 ? _mm512_extractf32x4_ps(lanes, 2)
                       : _mm512_extractf32x4_ps(lanes, 3);
}

#elif defined FOR_AVX2
#include <immintrin.h>

#define LANES 8

typedef float Floats __attribute__((vector_size(32)));

KERNEL Floats lanes_min(Floats a, Floats b) {
    return _mm256_min_ps(a, b);
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return _mm256_max_ps(a, b);
}

KERNEL Floats lanes_sqrt(Floats a) {
    return _mm256_sqrt_ps(a);
}

KERNEL bool lanes_any(Floats truths) {
    return _mm256_movemask_ps(truths);
}

KERNEL Floats lanes_join(const Quad *parts) {
    return _mm256_set_m128(parts[1], parts[0]);
}

KERNEL Quad lanes_part(Floats lanes, int part) {
    return part ? _mm256_extractf128_ps(lanes, 1) : _mm256_castps256_ps128(lanes);
}

#else
#define LANES 4

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Bits __attribute__((vector_size(16)));

KERNEL Floats lanes_min(Floats a, Floats b) {
    return (Floats)(((a < b) & (Bits)a) | (~(a < b) & (Bits)b));
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return (Floats)(((a > b) & (Bits)a) | (~(a > b) & (Bits)b));
}

KERNEL Floats lanes_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

KERNEL bool lanes_any(Floats truths) {
    Bits bits = (Bits)truths;
    return bits[0] | bits[1] | bits[2] | bits[3];
}

KERNEL Floats lanes_join(const Quad *parts) {
    return parts[0];
}

KERNEL Quad lanes_part(Floats lanes, __attribute__((unused)) int part) {
    return lanes;
}

#endif
