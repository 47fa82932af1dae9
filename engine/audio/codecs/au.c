/* Sun's AU files. */
#include "audio/codecs/chunks.h"
#include "audio/codecs/codecs.h"
#include "base/array.h"

Decoder *au_open(ByteSpan file, Error *error) {
    enum { START_AT = 4, LENGTH_AT = 8, KIND_AT = 12, RATE_AT = 16, CHANNELS_AT = 20, HEADER = 24 };
    static const struct {
        unsigned encoding, bits;
    } kinds[] = {[1] = {ENCODING_MU_LAW, 8}, [2] = {ENCODING_PCM, 8},   [3] = {ENCODING_PCM, 16},
                 [4] = {ENCODING_PCM, 24},   [5] = {ENCODING_PCM, 32},  [6] = {ENCODING_FLOAT, 32},
                 [7] = {ENCODING_FLOAT, 64}, [27] = {ENCODING_A_LAW, 8}};
    uint32_t length = bytes_number(file, LENGTH_AT, 4, true), kind = bytes_number(file, KIND_AT, 4, true);
    if (kind >= COUNT_OF(kinds)) kind = 0;
    WavData data = {.samples = bytes_part(file, bytes_number(file, START_AT, 4, true), length),
                    .encoding = kinds[kind].encoding,
                    .channels = bytes_number(file, CHANNELS_AT, 4, true),
                    .rate = bytes_number(file, RATE_AT, 4, true),
                    .sample_bits = kinds[kind].bits,
                    .big_endian = true,
                    .has_signed_bytes = true};
    if (file.size < HEADER || (data.samples.size < length && length < UNKNOWN_LENGTH))
        return refuse_as_cut_short(error);
    Decoder *decoder = wav_open(&data);
    if (decoder) return decoder;
    return refuse_as_undecodable(data.encoding ? "its AU header is wrong" : "a compressed AU", error);
}
