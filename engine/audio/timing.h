/* How long a recording is, and which part of it repeats. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/* In frames. The loop lies within the length, and its end is not part of it. */
typedef struct Timing {
    uint64_t length, loop_start, loop_end;
    unsigned rate;
} Timing;

/* Where it has got to, in seconds, after playing for that long. */
static inline double timing_position(Timing timing, double seconds, bool loops) {
    double start = (double)timing.loop_start / timing.rate;
    double end = (double)(loops ? timing.loop_end : timing.length) / timing.rate;
    if (seconds < end) return seconds;
    return loops && end > start ? start + fmod(seconds - start, end - start) : end;
}
