/* The numbers of scenes/common/random.lua. */
#pragma once

static inline double random_unit(void) {
    static long long state = 1;
    state = state * 16807 % 2147483647;
    return (double)state / 2147483647;
}
