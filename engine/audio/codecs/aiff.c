/* AIFF and AIFC files. */
#include "audio/codecs/chunks.h"
#include "audio/codecs/codecs.h"
#include "base/array.h"

#include <math.h>

/* False for a compression that WAV lacks. */
static bool read_compression(Chunk format, WavData *data) {
    enum { COMPRESSION_AT = 18 };
    static const struct {
        const char *name;
        unsigned encoding, bits;
    } kinds[] = {{"NONE", ENCODING_PCM, 0},    {"twos", ENCODING_PCM, 0},    {"sowt", ENCODING_PCM, 0},
                 {"in24", ENCODING_PCM, 24},   {"in32", ENCODING_PCM, 32},   {"fl32", ENCODING_FLOAT, 32},
                 {"FL32", ENCODING_FLOAT, 32}, {"fl64", ENCODING_FLOAT, 64}, {"alaw", ENCODING_A_LAW, 8},
                 {"ulaw", ENCODING_MU_LAW, 8}, {"ALAW", ENCODING_A_LAW, 8},  {"ULAW", ENCODING_MU_LAW, 8},
                 {"FL64", ENCODING_FLOAT, 64}, {"raw ", ENCODING_PCM, 8}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!bytes_match(format.body, COMPRESSION_AT, kinds[i].name)) continue;
        data->encoding = kinds[i].encoding;
        if (kinds[i].bits) data->sample_bits = kinds[i].bits;
        data->big_endian = !bytes_match(format.body, COMPRESSION_AT, "sowt");
        data->has_signed_bytes = !bytes_match(format.body, COMPRESSION_AT, "raw ");
        return true;
    }
    return false;
}

/* Each marker is an id, a frame, and a name that follows its length and is padded to an even size. */
static uint32_t marked_frame(Chunk markers, uint32_t id) {
    enum { FRAME_AT = 2, NAME_AT = 6 };
    for (uint64_t at = 2; at < markers.body.size;
         at += NAME_AT + (chunk_field(markers, at + NAME_AT, 1) + 2) / 2 * 2)
        if (chunk_field(markers, at, 2) == id) return chunk_field(markers, at + FRAME_AT, 4);
    return 0;
}

/* An instrument's sustain loop. */
static Tags loop_of(ByteSpan file) {
    enum { MODE_AT = 8, START_AT = 10, END_AT = 12 };
    Chunk instrument = chunks_find(file, "INST"), markers = chunks_find(file, "MARK");
    if (chunk_field(instrument, MODE_AT, 2) == 0) return (Tags){0};
    return (Tags){marked_frame(markers, chunk_field(instrument, START_AT, 2)),
                  .end = marked_frame(markers, chunk_field(instrument, END_AT, 2))};
}

/* The rate is a float of 80 bits. */
Decoder *aiff_open(ByteSpan file, Error *error) {
    enum { EXPONENT_BIAS = 16383, SAMPLES_AT = 8 };
    Chunk format = chunks_find(file, "COMM"), samples = chunks_find(file, "SSND");
    if (!samples.is_whole) return refuse_as_cut_short(error);
    double rate = ldexp(chunk_field(format, 10, 4), (int)chunk_field(format, 8, 2) - EXPONENT_BIAS - 31);
    WavData data = {.samples = bytes_from(samples.body, SAMPLES_AT + (uint64_t)chunk_field(samples, 0, 4)),
                    .encoding = ENCODING_PCM,
                    .channels = chunk_field(format, 0, 2),
                    .rate = (unsigned)fmin(rate + 0.5, UINT32_MAX),
                    .sample_bits = chunk_field(format, 6, 2),
                    .big_endian = true,
                    .has_signed_bytes = true};
    if (bytes_match(file, 8, "AIFC") && !read_compression(format, &data))
        return refuse_as_undecodable("a compressed AIFF", error);
    Decoder *decoder = wav_open(&data);
    if (!decoder) return refuse_as_undecodable("its AIFF headers are wrong", error);
    chunks_set_loop(decoder, file, loop_of(file));
    return decoder;
}
