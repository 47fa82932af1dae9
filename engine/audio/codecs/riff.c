/* The container of WAV files, in its forms RIFF, RIFX and RF64. */
#include "audio/codecs/codecs.h"
#include "audio/codecs/tags.h"

#include <stdio.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, RF64_DATA_LENGTH_AT = 28 };
enum { ENCODING_GSM = 0x31, ENCODING_MP2 = 0x50, ENCODING_MP3 = 0x55, ENCODING_EXTENSIBLE = 0xfffe };

/* A program that writes a WAV file to a pipe cannot know its length, and claims about this or more. */
static const uint32_t UNKNOWN_LENGTH = 0x7fff0000;

typedef struct Chunk {
    ByteSpan body;
    bool big_endian, is_whole;
} Chunk;

/* A file that was written to a pipe, or never closed, may also claim to hold nothing at all. */
static uint32_t data_length(ByteSpan file, uint32_t declared) {
    bool is_long = bytes_match(file, 0, "RF64");
    uint32_t length = is_long ? bytes_number(file, RF64_DATA_LENGTH_AT, 4, false) : declared;
    uint32_t whole =
        bytes_number(file, is_long ? RF64_DATA_LENGTH_AT - 8 : 4, 4, bytes_match(file, 0, "RIFX"));
    return length == 0 && whole + (uint64_t)CHUNK_HEADER < file.size ? UNKNOWN_LENGTH : length;
}

/* One that is missing is empty and not whole. */
static Chunk find_chunk(ByteSpan file, const char *name) {
    bool big_endian = bytes_match(file, 0, "RIFX");
    for (uint64_t at = RIFF_HEADER; at + CHUNK_HEADER <= file.size;) {
        uint64_t length = bytes_number(file, at + 4, 4, big_endian);
        if (bytes_match(file, at, "data")) length = data_length(file, (uint32_t)length);
        ByteSpan body = bytes_part(file, at + CHUNK_HEADER, length);
        if (bytes_match(file, at, name))
            return (Chunk){body, big_endian, body.size == length || length >= UNKNOWN_LENGTH};
        at += CHUNK_HEADER + length + length % 2;
    }
    return (Chunk){0};
}

static uint32_t field(Chunk chunk, unsigned at, unsigned size) {
    return bytes_number(chunk.body, at, size, chunk.big_endian);
}

/* The first loop of a sampler chunk, which gives its last frame and not its end. */
static LoopTags loop_of(Chunk sampler) {
    enum { LOOP_COUNT_AT = 28, FIRST_FRAME_AT = 44, LAST_FRAME_AT = 48 };
    if (field(sampler, LOOP_COUNT_AT, 4) == 0 || field(sampler, LAST_FRAME_AT, 4) == 0) return (LoopTags){0};
    return (LoopTags){field(sampler, FIRST_FRAME_AT, 4), (uint64_t)field(sampler, LAST_FRAME_AT, 4) + 1, 0};
}

Decoder *riff_open(ByteSpan file, Error *error) {
    enum { SPEAKER_MASK_AT = 20, SUBFORMAT_AT = 24 };
    Chunk format = find_chunk(file, "fmt "), samples = find_chunk(file, "data");
    if (!samples.is_whole) return refuse_as_cut_short(error);
    WavData data = {.samples = samples.body,
                    .encoding = field(format, 0, 2),
                    .channels = field(format, 2, 2),
                    .rate = field(format, 4, 4),
                    .block_size = field(format, 12, 2),
                    .sample_bits = field(format, 14, 2),
                    .length = field(find_chunk(file, "fact"), 0, 4),
                    .big_endian = samples.big_endian};
    if (data.encoding == ENCODING_EXTENSIBLE) {
        data.encoding = field(format, SUBFORMAT_AT, 2);
        data.speaker_mask = field(format, SPEAKER_MASK_AT, 4);
    }
    if (data.encoding == ENCODING_MP2 || data.encoding == ENCODING_MP3) return mp3_open(data.samples, error);
    Decoder *decoder = data.encoding == ENCODING_GSM ? gsm_open(&data) : wav_open(&data);
    if (decoder) {
        tags_set_loop(decoder, loop_of(find_chunk(file, "smpl")));
        return decoder;
    }
    char detail[96];
    snprintf(detail, sizeof detail, "WAV encoding 0x%04x, with %u bits in %u channels", data.encoding,
             data.sample_bits, data.channels);
    return refuse_as_undecodable(detail, error);
}
