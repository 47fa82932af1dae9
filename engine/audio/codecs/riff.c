/* The container of WAV files, in its forms RIFF, RIFX and RF64, and that of AIFF files, which is like RIFX.
 */
#include "audio/codecs/codecs.h"
#include "audio/codecs/id3.h"

#include "base/array.h"

#include <math.h>
#include <stdio.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, RF64_DATA_LENGTH_AT = 28 };
enum { ENCODING_PCM = 1, ENCODING_FLOAT = 3, ENCODING_A_LAW = 6, ENCODING_MU_LAW = 7 };
enum { ENCODING_GSM = 0x31, ENCODING_MP2 = 0x50, ENCODING_MP3 = 0x55, ENCODING_EXTENSIBLE = 0xfffe };

/* A program that writes a file to a pipe cannot know its length, and claims about this or more. */
static const uint32_t UNKNOWN_LENGTH = 0x7f000000;

typedef struct Chunk {
    ByteSpan body;
    bool big_endian, is_whole;
} Chunk;

/* A file that was written to a pipe, or never closed, may also claim to hold nothing at all. Some
 * writers give the length of the whole file. */
static uint32_t data_length(ByteSpan file, uint32_t declared) {
    bool is_long = bytes_match(file, 0, "RF64");
    uint32_t length = is_long ? bytes_number(file, RF64_DATA_LENGTH_AT, 4, false) : declared;
    uint32_t whole =
        bytes_number(file, is_long ? RF64_DATA_LENGTH_AT - 8 : 4, 4, bytes_match(file, 0, "RIFX"));
    if (length == file.size || length == file.size - CHUNK_HEADER) return UNKNOWN_LENGTH;
    return length == 0 && whole + (uint64_t)CHUNK_HEADER < file.size ? UNKNOWN_LENGTH : length;
}

/* One that is missing is empty and not whole. */
static Chunk find_chunk(ByteSpan file, const char *name) {
    bool big_endian = bytes_match(file, 0, "RIFX") || bytes_match(file, 0, "FORM");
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
static Tags loop_of(Chunk sampler) {
    enum { LOOP_COUNT_AT = 28, FIRST_FRAME_AT = 44, LAST_FRAME_AT = 48 };
    if (field(sampler, LOOP_COUNT_AT, 4) == 0 || field(sampler, LAST_FRAME_AT, 4) == 0) return (Tags){0};
    return (Tags){field(sampler, FIRST_FRAME_AT, 4), .end = (uint64_t)field(sampler, LAST_FRAME_AT, 4) + 1};
}

static void read_loop(Decoder *decoder, ByteSpan file) {
    Tags tags = loop_of(find_chunk(file, "smpl"));
    id3_read(&tags, find_chunk(file, "id3 ").body, decoder->rate);
    id3_read(&tags, find_chunk(file, "ID3 ").body, decoder->rate);
    tags_set_loop(decoder, tags);
}

/* False for a compression that WAV lacks. */
static bool read_compression(Chunk format, WavData *data) {
    enum { COMPRESSION_AT = 18 };
    static const struct {
        const char *name;
        unsigned encoding, bits;
    } kinds[] = {{"NONE", ENCODING_PCM, 0},    {"twos", ENCODING_PCM, 0},    {"sowt", ENCODING_PCM, 0},
                 {"in24", ENCODING_PCM, 24},   {"in32", ENCODING_PCM, 32},   {"fl32", ENCODING_FLOAT, 32},
                 {"FL32", ENCODING_FLOAT, 32}, {"fl64", ENCODING_FLOAT, 64}, {"alaw", ENCODING_A_LAW, 8},
                 {"ulaw", ENCODING_MU_LAW, 8}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!bytes_match(format.body, COMPRESSION_AT, kinds[i].name)) continue;
        data->encoding = kinds[i].encoding;
        if (kinds[i].bits) data->sample_bits = kinds[i].bits;
        data->big_endian = !bytes_match(format.body, COMPRESSION_AT, "sowt");
        return true;
    }
    return false;
}

/* The rate is a float of 80 bits. */
Decoder *aiff_open(ByteSpan file, Error *error) {
    enum { EXPONENT_BIAS = 16383, SAMPLES_AT = 8 };
    Chunk format = find_chunk(file, "COMM"), samples = find_chunk(file, "SSND");
    if (!samples.is_whole) return refuse_as_cut_short(error);
    double rate = ldexp(field(format, 10, 4), (int)field(format, 8, 2) - EXPONENT_BIAS - 31);
    WavData data = {.samples = bytes_from(samples.body, SAMPLES_AT + (uint64_t)field(samples, 0, 4)),
                    .encoding = ENCODING_PCM,
                    .channels = field(format, 0, 2),
                    .rate = (unsigned)fmin(rate + 0.5, UINT32_MAX),
                    .sample_bits = field(format, 6, 2),
                    .big_endian = true};
    if (bytes_match(file, 8, "AIFC") && !read_compression(format, &data))
        return refuse_as_undecodable("a compressed AIFF", error);
    data.has_signed_bytes = data.encoding == ENCODING_PCM && data.sample_bits <= 8;
    Decoder *decoder = wav_open(&data);
    if (!decoder) return refuse_as_undecodable("its AIFF headers are wrong", error);
    read_loop(decoder, file);
    return decoder;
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
    bool is_mp3 = data.encoding == ENCODING_MP2 || data.encoding == ENCODING_MP3;
    Decoder *decoder = is_mp3                          ? mp3_open(data.samples, error)
                       : data.encoding == ENCODING_GSM ? gsm_open(&data)
                                                       : wav_open(&data);
    if (decoder) read_loop(decoder, file);
    if (decoder || is_mp3) return decoder;
    char detail[96];
    snprintf(detail, sizeof detail, "WAV encoding 0x%04x, with %u bits in %u channels", data.encoding,
             data.sample_bits, data.channels);
    return refuse_as_undecodable(detail, error);
}
