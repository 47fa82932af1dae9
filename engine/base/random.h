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

/* The generator as it will be after that many draws. */
static inline Random random_skip(Random random, uint64_t draws) {
    return (Random){random.state + draws * 0x9e3779b97f4a7c15U};
}

static inline uint64_t random_bits(Random *random) {
    *random = random_skip(*random, 1);
    return random_mix(random->state);
}

/* In [0, high], each as likely. */
static inline uint64_t random_up_to(Random *random, uint64_t high) {
    uint64_t mask = UINT64_MAX >> __builtin_clzll(high | 1), bits = random_bits(random) & mask;
    while (bits > high) bits = random_bits(random) & mask;
    return bits;
}

/* In [low, high). */
static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}
