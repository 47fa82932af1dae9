/* Where an MP3 file's frames lie, and what its encoder says of them. Layers I and II are alike in this. */
#pragma once

#include "base/bytes.h"

enum { MP3_HEADER = 4 };

typedef struct Mp3Frame {
    size_t at, size; /* The size is 0 if there is no frame, and can reach past the end of the file. */
    unsigned length, rate, channels;
    unsigned free_size; /* Without padding, if the header gives no bit rate. */
} Mp3Frame;

/* The frame after `last`, or for a zeroed `last` the first. It passes over tags and other data. Such data can
 * look like a frame, but not like several in a row. */
Mp3Frame mp3_frames_next(ByteSpan file, Mp3Frame last);

/* What an encoder writes in a silent frame before the others. */
typedef struct Mp3Summary {
    uint32_t frames;         /* That follow, or 0. */
    unsigned delay, padding; /* The samples that it added at each end. */
    bool gives_delay;
} Mp3Summary;

/* False for a frame of sound. */
bool mp3_frames_read_summary(ByteSpan file, Mp3Frame frame, Mp3Summary *summary);
