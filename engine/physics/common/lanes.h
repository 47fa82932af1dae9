/* Some files are compiled twice: for any processor, and for those with AVX2, whose vectors have eight lanes.
 * Both give the same results. */
#pragma once

/* What such a file calls the thing that it defines. */
#ifdef FOR_AVX2
#define FOR_THESE_LANES(name) name##_avx2
#else
#define FOR_THESE_LANES(name) name##_portable
#endif

/* The better of the two that this processor can run. */
#ifdef HAS_AVX2_FILES
#define WIDEST(name) \
    (*(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &name##_avx2 : &name##_portable))
#else
#define WIDEST(name) name##_portable
#endif
