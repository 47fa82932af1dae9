/* Seeded random numbers (SplitMix64), the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

/* A one-to-one scramble, good as a hash. */
static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_bits(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    return random_mix(random->state);
}

/* In [low, high). */
static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}
