/* The format of the mix. */
#pragma once

#include <stdint.h>

enum { MIX_RATE = 44100 };

typedef struct Frame {
    int16_t left, right;
} Frame;

/* A frame that is being worked on, on the same scale. */
typedef struct Stereo {
    float left, right;
} Stereo;

static inline int16_t sample_rounded(float sample) {
    float bounded = sample < INT16_MIN ? INT16_MIN : sample > INT16_MAX ? INT16_MAX : sample;
    return (int16_t)((int32_t)(bounded + 32768.5F) - 32768);
}

static inline Frame frame_rounded(Stereo frame) {
    return (Frame){sample_rounded(frame.left), sample_rounded(frame.right)};
}
