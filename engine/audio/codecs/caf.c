/* Core Audio Format files that are not compressed. */
#include "audio/codecs/chunks.h"
#include "audio/codecs/codecs.h"

#include <math.h>

/* The chunk gives a mask as WAV's is, or the number of a layout. Those of 5.1 are the ones in use. */
static void read_speakers(Decoder *decoder, Chunk layout) {
    enum { BY_MASK = 1, FIRST_SURROUND = 121, SURROUND_CHANNELS = 6 };
    static const char surround[][SURROUND_CHANNELS + 1] = {"LRCBlr", "LRlrCB", "LCRlrB", "CLRlrB"};
    uint32_t number = chunk_field(layout, 0, 2);
    if (number == BY_MASK) tags_set_speakers(decoder, chunk_field(layout, 4, 4));
    if (number - FIRST_SURROUND < sizeof surround / sizeof *surround &&
        decoder->channels == SURROUND_CHANNELS)
        memcpy(decoder->speakers, surround[number - FIRST_SURROUND], sizeof *surround);
}

Decoder *caf_open(ByteSpan file, Error *error) {
    enum { KIND_AT = 8, FLAGS_AT = 12, CHANNELS_AT = 24, BITS_AT = 28, SAMPLES_AT = 4 };
    enum { IS_FLOAT = 1, IS_LITTLE = 2 };
    Chunk format = chunks_find(file, "desc"), samples = chunks_find(file, "data");
    if (!samples.is_whole) return refuse_as_cut_short(error);
    uint64_t rate_bits = (uint64_t)chunk_field(format, 0, 4) << 32 | chunk_field(format, 4, 4);
    double rate = 0;
    memcpy(&rate, &rate_bits, sizeof rate);
    uint32_t flags = chunk_field(format, FLAGS_AT, 4);
    WavData data = {.samples = bytes_from(samples.body, SAMPLES_AT),
                    .channels = chunk_field(format, CHANNELS_AT, 4),
                    .rate = rate > 0 ? (unsigned)fmin(rate + 0.5, UINT32_MAX) : 0,
                    .sample_bits = chunk_field(format, BITS_AT, 4),
                    .big_endian = !(flags & IS_LITTLE),
                    .has_signed_bytes = true};
    if (bytes_match(format.body, KIND_AT, "lpcm"))
        data.encoding = flags & IS_FLOAT ? ENCODING_FLOAT : ENCODING_PCM;
    if (bytes_match(format.body, KIND_AT, "alaw")) data.encoding = ENCODING_A_LAW;
    if (bytes_match(format.body, KIND_AT, "ulaw")) data.encoding = ENCODING_MU_LAW;
    Decoder *decoder = wav_open(&data);
    if (!decoder)
        return refuse_as_undecodable(data.encoding ? "its CAF headers are wrong" : "a compressed CAF", error);
    read_speakers(decoder, chunks_find(file, "chan"));
    return decoder;
}
