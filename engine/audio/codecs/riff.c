/* WAV files, in the forms RIFF, RIFX, RF64 and Wave64. */
#include "audio/codecs/chunks.h"
#include "audio/codecs/codecs.h"

#include <stdio.h>

enum { ENCODING_GSM = 0x31, ENCODING_MP2 = 0x50, ENCODING_MP3 = 0x55, ENCODING_EXTENSIBLE = 0xfffe };

/* The first loop of a sampler chunk, which gives its last frame and not its end. */
static Tags loop_of(Chunk sampler) {
    enum { LOOP_COUNT_AT = 28, FIRST_FRAME_AT = 44, LAST_FRAME_AT = 48 };
    if (chunk_field(sampler, LOOP_COUNT_AT, 4) == 0 || chunk_field(sampler, LAST_FRAME_AT, 4) == 0)
        return (Tags){0};
    return (Tags){chunk_field(sampler, FIRST_FRAME_AT, 4),
                  .end = (uint64_t)chunk_field(sampler, LAST_FRAME_AT, 4) + 1};
}

Decoder *riff_open(ByteSpan file, Error *error) {
    enum { SPEAKER_MASK_AT = 20, SUBFORMAT_AT = 24 };
    Chunk format = chunks_find(file, "fmt "), samples = chunks_find(file, "data");
    if (!samples.is_whole) return refuse_as_cut_short(error);
    WavData data = {.samples = samples.body,
                    .encoding = chunk_field(format, 0, 2),
                    .channels = chunk_field(format, 2, 2),
                    .rate = chunk_field(format, 4, 4),
                    .block_size = chunk_field(format, 12, 2),
                    .sample_bits = chunk_field(format, 14, 2),
                    .length = chunk_field(chunks_find(file, "fact"), 0, 4),
                    .big_endian = samples.big_endian};
    if (data.encoding == ENCODING_EXTENSIBLE) {
        data.encoding = chunk_field(format, SUBFORMAT_AT, 2);
        data.speaker_mask = chunk_field(format, SPEAKER_MASK_AT, 4);
    }
    bool is_mp3 = data.encoding == ENCODING_MP2 || data.encoding == ENCODING_MP3;
    Decoder *decoder = is_mp3                          ? mp3_open(data.samples, error)
                       : data.encoding == ENCODING_GSM ? gsm_open(&data)
                                                       : wav_open(&data);
    if (decoder) chunks_set_loop(decoder, file, loop_of(chunks_find(file, "smpl")));
    if (decoder || is_mp3) return decoder;
    char detail[96];
    snprintf(detail, sizeof detail, "WAV encoding 0x%04x, with %u bits in %u channels", data.encoding,
             data.sample_bits, data.channels);
    return refuse_as_undecodable(detail, error);
}
