/* The named chunks of WAV (as RIFF, RIFX, RF64 or Wave64), AIFF and CAF files. */
#pragma once

#include "audio/codecs/tags.h"

/* A program that writes a file to a pipe cannot know its length, and claims about this or more. */
enum { UNKNOWN_LENGTH = 0x7f000000 };

typedef struct Chunk {
    ByteSpan body;
    bool big_endian, is_whole;
} Chunk;

/* One that is missing is empty and not whole. */
Chunk chunks_find(ByteSpan file, const char *name);

static inline uint32_t chunk_field(Chunk chunk, uint64_t at, unsigned size) {
    return bytes_number(chunk.body, at, size, chunk.big_endian);
}

/* Gives the decoder the loop that the file's ID3 chunk names, or else the one in `tags`. */
void chunks_set_loop(Decoder *decoder, ByteSpan file, Tags tags);
