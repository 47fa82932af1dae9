/* The metadata that several formats share. */
#pragma once

#include "audio/decoder.h"

/* Whether a tag of any kind that is appended to sound files starts there. */
bool tags_start_at(ByteSpan file, size_t at);

typedef struct Tags {
    uint64_t start, end, length; /* Of the loop. */
    uint32_t speaker_mask;       /* As a WAV file gives it. */
    uint64_t delay, true_length; /* The frames that an encoder put before the sound, and the sound's own. */
} Tags;

/* Takes a Vorbis comment, as Opus and FLAC also have, in any case, if it is one of these:
 * - LOOPSTART, LOOPEND or LOOPLENGTH, with or without `_` or `-` after LOOP, in frames or as 1:02.5;
 * - WAVEFORMATEXTENSIBLE_CHANNEL_MASK;
 * - iTunSMPB. */
void tags_read_comment(Tags *tags, ByteSpan comment, unsigned rate);

void tags_set_loop(Decoder *decoder, Tags tags);

/* The channels are in the order of the mask's bits. A mask that names too few is ignored. */
void tags_set_speakers(Decoder *decoder, uint32_t mask);
