/* The metadata that several formats share. */
#pragma once

#include "audio/decoder.h"

/* Where the ID3v2 tags that start at `at` end, or `at` if there is none. */
size_t tags_skip_id3(ByteSpan file, size_t at);

/* Whether a tag of any kind that is appended to sound files starts there. */
bool tags_start_at(ByteSpan file, size_t at);

typedef struct LoopTags {
    uint64_t start, end, length;
} LoopTags;

/* Takes a Vorbis comment, as Opus and FLAC also have, if it is LOOPSTART, LOOPEND or LOOPLENGTH, in any case
 * and with or without `_` or `-` after LOOP. The value is in frames, or a time such as 1:02.5. */
void tags_read_comment(LoopTags *tags, ByteSpan comment, unsigned rate);

void tags_set_loop(Decoder *decoder, LoopTags tags);
