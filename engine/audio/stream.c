#include "audio/stream.h"

#include "audio/downmix.h"
#include "audio/sound_file.h"
#include "base/memory.h"

#include <SDL.h>
#include <speex/speex_resampler.h>
#include <stdlib.h>

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 768000, OUTPUT_BLOCK = 256 };

struct Stream {
    Decoder *decoder;
    uint64_t position; /* The decoder's. */
    bool loops, ended;
    SpeexResamplerState *resampler; /* NULL for as long as the file has the rate of the mix. */
    size_t silence_left;            /* To give the resampler after the end, for the frames that it holds. */
    size_t used, count;             /* Of the block. */
    Stereo block[DECODER_BLOCK];
};

static bool is_within_limits(const Decoder *decoder) {
    return decoder->channels <= CHANNEL_LIMIT && decoder->rate >= LOWEST_RATE &&
           decoder->rate <= HIGHEST_RATE;
}

static void follow_rate(Stream *stream, unsigned rate) {
    if (stream->resampler) {
        if (speex_resampler_set_rate(stream->resampler, rate, MIX_RATE) == RESAMPLER_ERR_ALLOC_FAILED)
            memory_exhausted();
    } else if (rate != MIX_RATE) {
        stream->resampler = speex_resampler_init(2, rate, MIX_RATE, SPEEX_RESAMPLER_QUALITY_DESKTOP, NULL);
        if (!stream->resampler) memory_exhausted();
        speex_resampler_set_input_stride(stream->resampler, 2);
        speex_resampler_set_output_stride(stream->resampler, 2);
        speex_resampler_skip_zeros(stream->resampler);
    }
}

static void drop_resampler(Stream *stream) {
    if (stream->resampler) speex_resampler_destroy(stream->resampler);
    stream->resampler = NULL;
}

static bool seek(Stream *stream, uint64_t frame) {
    if (stream->position == frame) return true;
    stream->position = frame;
    return stream->decoder->seek(stream->decoder, frame);
}

/* Gives 0 at the end of the file, or of the loop. */
static size_t decode_block(Stream *stream) {
    Decoder *decoder = stream->decoder;
    uint64_t end = stream->loops && decoder->loop_end ? decoder->loop_end : UINT64_MAX;
    float samples[DECODER_BLOCK];
    size_t count = stream->position < end ? decoder->read(decoder, samples) : 0;
    if (count == 0) return 0;
    if (!is_within_limits(decoder)) {
        decoder->failed = true;
        return 0;
    }
    size_t kept = (size_t)SDL_min(count, end - stream->position);
    stream->position += count;
    downmix(decoder, samples, kept, stream->block);
    follow_rate(stream, decoder->rate);
    return kept;
}

static bool refill(Stream *stream) {
    stream->used = 0;
    if (!stream->ended) {
        stream->count = decode_block(stream);
        if (stream->count == 0 && stream->loops && seek(stream, stream->decoder->loop_start))
            stream->count = decode_block(stream);
        if (stream->count > 0) return true;
        stream->ended = true;
        stream->silence_left =
            stream->resampler ? (size_t)speex_resampler_get_input_latency(stream->resampler) : 0;
    }
    stream->count = SDL_min(stream->silence_left, DECODER_BLOCK);
    stream->silence_left -= stream->count;
    memset(stream->block, 0, stream->count * sizeof *stream->block);
    return stream->count > 0;
}

static int16_t rounded(float sample) {
    float bounded = SDL_clamp(sample, INT16_MIN, INT16_MAX);
    return (int16_t)((int32_t)(bounded + 32768.5F) - 32768);
}

/* The two sides of a mono file are the same, so one is worked out. */
static void resample(Stream *stream, const Stereo *from, spx_uint32_t *taken, Stereo *to,
                     spx_uint32_t *given) {
    if (stream->decoder->channels > 1) {
        speex_resampler_process_interleaved_float(stream->resampler, (const float *)from, taken, (float *)to,
                                                  given);
        return;
    }
    speex_resampler_process_float(stream->resampler, 0, (const float *)from, taken, (float *)to, given);
    for (size_t i = 0; i < *given; i++) to[i].right = to[i].left;
}

size_t stream_read(Stream *stream, Frame *frames, size_t count) {
    size_t done = 0;
    while (done < count && (stream->used < stream->count || refill(stream))) {
        Stereo resampled[OUTPUT_BLOCK], *ready = stream->block + stream->used;
        spx_uint32_t taken = (spx_uint32_t)(stream->count - stream->used);
        spx_uint32_t given = (spx_uint32_t)SDL_min(count - done, OUTPUT_BLOCK);
        if (stream->resampler) {
            resample(stream, ready, &taken, resampled, &given);
            ready = resampled;
        } else {
            taken = given = SDL_min(taken, given);
        }
        stream->used += taken;
        for (size_t i = 0; i < given; i++)
            frames[done++] = (Frame){rounded(ready[i].left), rounded(ready[i].right)};
    }
    return done;
}

void stream_restart(Stream *stream, bool loops) {
    drop_resampler(stream);
    stream->loops = loops;
    stream->used = stream->count = stream->silence_left = 0;
    stream->ended = !seek(stream, 0);
}

bool stream_failed(const Stream *stream) {
    return stream->decoder->failed;
}

double stream_seconds(const Stream *stream) {
    return (double)stream->decoder->length / stream->decoder->rate;
}

Stream *stream_open(ByteSpan file, Error *error) {
    Decoder *decoder = sound_file_open(file, error);
    if (!decoder) return NULL;
    Stream *stream = memory_zeroed(1, sizeof *stream);
    stream->decoder = decoder;
    if (!is_within_limits(decoder))
        error_set(error, "it has %u channels at %u Hz, and the limits are %d, and %d to %d Hz",
                  decoder->channels, decoder->rate, CHANNEL_LIMIT, LOWEST_RATE, HIGHEST_RATE);
    else if (!refill(stream))
        error_set(error, decoder->failed ? "it is damaged" : "it holds no sound");
    else
        return stream;
    stream_close(stream);
    return NULL;
}

void stream_close(Stream *stream) {
    if (!stream) return;
    drop_resampler(stream);
    stream->decoder->close(stream->decoder);
    free(stream);
}
