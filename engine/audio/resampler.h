/* The one resampler, for a file's rate and a voice's pitch alike: a windowed sinc. It keeps no state, so its
 * caller decides what lies around each position, such as the other end of a loop. Any thread may use it. */
#pragma once

#include "audio/frame.h"

#include <stddef.h>

/* A place among frames, or the step from one result to the next, with POSITION_BITS of fraction. */
typedef uint64_t Position;

enum { POSITION_BITS = 32, REACH_LIMIT = 128 };

/* The step that takes that many frames for each result. */
Position resampler_stride(double frames);

/* How many frames it reads on each side of a position, up to REACH_LIMIT. */
size_t resampler_reach(Position stride);

/* Writes the sound at `count` positions. The two sides may be one array, which is quicker. Whole positions
 * at a stride of 1 give their frames unchanged. */
void resample(const float *left, const float *right, Position first, Position stride, Stereo *results,
              size_t count);
