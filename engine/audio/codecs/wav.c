/* The WAV encodings that miniaudio decodes: integers, floats, A-law, mu-law and two kinds of ADPCM. */
#include "audio/codecs/codecs.h"
#include "audio/codecs/tags.h"
#include "base/memory.h"
#include "platform/byte_order.h"

#include <SDL.h>
#include <assert.h>
#include <miniaudio_decoders.h>
#include <stdlib.h>

typedef struct Wav {
    Decoder decoder;
    ma_dr_wav reader;
    WavData data;
} Wav;

/* Narrow samples go by way of integers, since miniaudio's floats put an 8-bit file's silence off 0. */
static size_t read_block(Decoder *decoder, float *samples) {
    ma_dr_wav *reader = &((Wav *)decoder)->reader;
    size_t count = DECODER_BLOCK / decoder->channels;
    if (reader->bitsPerSample > 16) return (size_t)ma_dr_wav_read_pcm_frames_f32(reader, count, samples);
    int16_t narrow[DECODER_BLOCK];
    count = (size_t)ma_dr_wav_read_pcm_frames_s16(reader, count, narrow);
    const WavData *data = &((Wav *)decoder)->data;
    int flip =
        data->has_signed_bytes && data->encoding == ENCODING_PCM && data->sample_bits <= 8 ? INT16_MIN : 0;
    for (size_t i = 0; i < count * decoder->channels; i++) samples[i] = (float)(narrow[i] ^ flip) / 32768;
    return count;
}

static void close_decoder(Decoder *decoder) {
    free(decoder);
}

static bool is_adpcm(const WavData *data) {
    return data->encoding == MA_DR_WAVE_FORMAT_ADPCM || data->encoding == MA_DR_WAVE_FORMAT_DVI_ADPCM;
}

/* Each block starts with an index into a table for each channel, and miniaudio does not check them all. */
static bool has_valid_blocks(const WavData *data) {
    enum { MS_PREDICTORS = 7, MS_HEADER = 7, IMA_STEPS = 89, IMA_HEADER = 4, IMA_STEP_AT = 2 };
    bool is_ima = data->encoding == MA_DR_WAVE_FORMAT_DVI_ADPCM;
    if (data->block_size <= (is_ima ? IMA_HEADER : MS_HEADER) * data->channels) return false;
    for (size_t at = 0; at < data->samples.size; at += data->block_size)
        for (size_t channel = 0; channel < data->channels; channel++)
            if (is_ima ? bytes_at(data->samples, at + channel * IMA_HEADER + IMA_STEP_AT) >= IMA_STEPS
                       : bytes_at(data->samples, at + channel) >= MS_PREDICTORS)
                return false;
    return true;
}

static bool is_decodable(const WavData *data) {
    unsigned bits = data->sample_bits;
    if (data->channels > UINT16_MAX) return false;
    if (is_adpcm(data)) return bits == 4 && has_valid_blocks(data);
    if (data->encoding == MA_DR_WAVE_FORMAT_PCM) return bits <= 64;
    if (data->encoding == MA_DR_WAVE_FORMAT_IEEE_FLOAT) return bits == 32 || bits == 64;
    return (data->encoding == MA_DR_WAVE_FORMAT_ALAW || data->encoding == MA_DR_WAVE_FORMAT_MULAW) &&
           bits == 8;
}

/* miniaudio refuses or misreads headers that other players put up with. So it opens a plain header, in which
 * the rates do not matter, and is then pointed at the samples. */
static bool start_reader(ma_dr_wav *reader, const WavData *data) {
    static_assert(IS_LITTLE_ENDIAN, "the header is");
    unsigned bits = is_adpcm(data) ? data->sample_bits : (data->sample_bits + 7) / 8 * 8;
    unsigned block_size = is_adpcm(data) ? data->block_size : bits / 8 * data->channels;
    const uint32_t header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                               0,
                               SDL_FOURCC('W', 'A', 'V', 'E'),
                               SDL_FOURCC('f', 'm', 't', ' '),
                               16,
                               data->encoding | data->channels << 16,
                               1,
                               1,
                               block_size | bits << 16,
                               SDL_FOURCC('d', 'a', 't', 'a'),
                               (uint32_t)data->samples.size};
    if (!ma_dr_wav_init_memory(reader, header, sizeof header, NULL)) return false;
    reader->memoryStream = (ma_dr_wav__memory_stream){data->samples.start, data->samples.size, 0};
    reader->dataChunkDataPos = 0;
    if (data->big_endian) reader->container = ma_dr_wav_container_rifx;
    if (is_adpcm(data))
        reader->totalPCMFrameCount =
            wav_length(data, reader->totalPCMFrameCount, block_size * 2 / data->channels);
    return true;
}

/* miniaudio would decode ADPCM from the start, so it is started again at the block that has the frame. */
static bool seek(Decoder *decoder, uint64_t frame) {
    Wav *wav = (Wav *)decoder;
    WavData rest = wav->data;
    uint64_t passed = 0;
    if (is_adpcm(&rest)) {
        unsigned nibbles = rest.block_size * 2 / rest.channels;
        unsigned block_frames = nibbles - (rest.encoding == MA_DR_WAVE_FORMAT_ADPCM ? 12 : 7);
        rest.samples = bytes_from(rest.samples, frame / block_frames * rest.block_size);
        passed = frame - frame % block_frames;
    }
    if (!start_reader(&wav->reader, &rest)) return false;
    wav->reader.totalPCMFrameCount = decoder->length - passed;
    return ma_dr_wav_seek_to_pcm_frame(&wav->reader, frame - passed);
}

Decoder *wav_open(const WavData *data) {
    Wav *wav = memory_zeroed(1, sizeof *wav);
    if (!is_decodable(data) || !start_reader(&wav->reader, data)) {
        free(wav);
        return NULL;
    }
    wav->decoder = (Decoder){read_block,     seek,       close_decoder,
                             data->channels, data->rate, .length = wav->reader.totalPCMFrameCount};
    wav->data = *data;
    tags_set_speakers(&wav->decoder, data->speaker_mask);
    return &wav->decoder;
}
