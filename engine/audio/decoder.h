/* A sound file in memory as blocks of samples, at the file's own rate and in its own channels. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { CHANNEL_LIMIT = 8, DECODER_BLOCK = 2304 };

typedef struct Decoder Decoder;

/* Positions and lengths are in frames. */
struct Decoder {
    /* Writes up to DECODER_BLOCK interleaved samples, from -1 to 1, and gives the number of frames. Gives 0
     * at the end, and after setting `failed`. */
    size_t (*read)(Decoder *decoder, float *samples);
    /* To any frame within the length. */
    bool (*seek)(Decoder *decoder, uint64_t frame);
    void (*close)(Decoder *decoder);

    /* Those of the last block, since they can change where files were joined. */
    unsigned channels, rate;
    /* A letter for each channel: L, C and R in front, l, c and r at the side or behind, and B for the bass.
     * Empty stands for the order that is usual in WAV and FLAC. */
    char speakers[CHANNEL_LIMIT + 1];

    uint64_t length;               /* As the file declares it, or 0. */
    uint64_t loop_start, loop_end; /* As its tags give them, or 0. The end is not part of the loop. */
    bool loops;                    /* Set by its user. One that can run on into its loop then never ends. */
    bool failed;
};
