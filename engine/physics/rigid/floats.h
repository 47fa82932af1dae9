/* A vector of floats, as wide as this file is compiled for, and what C has no operator for. */
#pragma once

#include "physics/rigid/kernel.h"

#ifdef __AVX2__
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

KERNEL Floats lanes_join(Quad first, Quad last) {
    return _mm256_set_m128(last, first);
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

KERNEL Floats lanes_join(Quad first, __attribute__((unused)) Quad last) {
    return first;
}

KERNEL Quad lanes_part(Floats lanes, __attribute__((unused)) int part) {
    return lanes;
}

#endif
