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
