/* Eight lanes, for the x86 processors that have them. */
#include "physics/rigid/kernel.h"

#ifdef __AVX2__
#include <immintrin.h>

#define LANES 8
#define KERNEL_NAME avx2_kernel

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

#include "physics/rigid/kernel_lanes.h"
#endif
