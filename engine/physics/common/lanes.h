/* Some files are compiled several times: for any processor, for those with AVX2, whose vectors have eight
 * lanes, and for those with AVX-512, which have sixteen. All give the same results. */
#pragma once

/* What such a file calls the thing that it defines. */
#if defined FOR_AVX512
#define FOR_THESE_LANES(name) name##_avx512
#elif defined FOR_AVX2
#define FOR_THESE_LANES(name) name##_avx2
#else
#define FOR_THESE_LANES(name) name##_portable
#endif

/* The widest that this processor can run, of up to eight lanes or sixteen. */
#ifdef HAS_AVX_FILES
#define UP_TO_8_LANES(name) \
    (*(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &name##_avx2 : &name##_portable))
#define UP_TO_16_LANES(name) (*(__builtin_cpu_supports("avx512dq") ? &name##_avx512 : &UP_TO_8_LANES(name)))
#else
#define UP_TO_8_LANES(name) name##_portable
#define UP_TO_16_LANES(name) name##_portable
#endif
