#include "audio/stream.h"

#include "audio/downmix.h"
#include "audio/resampler.h"
#include "audio/sound_file.h"
#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

enum { LOWEST_RATE = 1000, HIGHEST_RATE = 768000, OUTPUT_BLOCK = 256 };

/* What the resampler still needs on both sides of the cursor, and then a block, or the silence at the end. */
enum { WINDOW = 2 * REACH_LIMIT + DECODER_BLOCK };

struct Stream {
    Decoder *decoder;
    Timing timing;
    unsigned rate;
    uint64_t position; /* The decoder's. */
    bool ended;
    Position cursor, stride; /* In the window. */
    size_t count;
    float left[WINDOW], right[WINDOW];
};

static bool is_within_limits(const Decoder *decoder) {
    return decoder->channels <= CHANNEL_LIMIT && decoder->rate >= LOWEST_RATE &&
           decoder->rate <= HIGHEST_RATE;
}

static bool seek(Stream *stream, uint64_t frame) {
    if (stream->position == frame) return true;
    stream->position = frame;
    return stream->decoder->seek(stream->decoder, frame);
}

/* Adds to the window. False at the end of the file, or of the loop. */
static bool decode_block(Stream *stream) {
    Decoder *decoder = stream->decoder;
    uint64_t end = decoder->loops && decoder->loop_end ? decoder->loop_end : UINT64_MAX;
    float samples[DECODER_BLOCK];
    size_t count = stream->position < end ? decoder->read(decoder, samples) : 0;
    if (count == 0) return false;
    if (!is_within_limits(decoder)) {
        decoder->failed = true;
        return false;
    }
    size_t kept = (size_t)SDL_min(count, end - stream->position);
    stream->position += count;
    downmix(decoder, samples, kept, stream->left + stream->count, stream->right + stream->count);
    stream->count += kept;
    stream->stride = resampler_stride((double)decoder->rate / stream->rate);
    return true;
}

static void drop_what_is_passed(Stream *stream) {
    size_t passed = SDL_min((size_t)(stream->cursor >> POSITION_BITS) - REACH_LIMIT, stream->count);
    stream->count -= passed;
    stream->cursor -= (Position)passed << POSITION_BITS;
    memmove(stream->left, stream->left + passed, stream->count * sizeof(float));
    memmove(stream->right, stream->right + passed, stream->count * sizeof(float));
}

static void add_silence(Stream *stream) {
    memset(stream->left + stream->count, 0, REACH_LIMIT * sizeof(float));
    memset(stream->right + stream->count, 0, REACH_LIMIT * sizeof(float));
}

static bool refill(Stream *stream) {
    if (stream->ended) return false;
    drop_what_is_passed(stream);
    const Decoder *decoder = stream->decoder;
    stream->ended = !decode_block(stream) &&
                    !(decoder->loops && seek(stream, decoder->loop_start) && decode_block(stream));
    if (stream->ended) add_silence(stream);
    return true;
}

/* How many frames the window is enough for. */
static uint64_t frames_ready(const Stream *stream) {
    size_t ahead = stream->ended ? 0 : SDL_min(resampler_reach(stream->stride), stream->count);
    Position limit = (Position)(stream->count - ahead) << POSITION_BITS;
    return limit > stream->cursor ? (limit - stream->cursor - 1) / stream->stride + 1 : 0;
}

size_t stream_read(Stream *stream, Frame *frames, size_t count) {
    size_t done = 0;
    while (done < count) {
        uint64_t ready = frames_ready(stream);
        if (ready == 0 && !refill(stream)) break;
        Stereo results[OUTPUT_BLOCK];
        size_t size = (size_t)SDL_min(ready, SDL_min(count - done, OUTPUT_BLOCK));
        resample(stream->left, stream->right, stream->cursor, stream->stride, results, size);
        stream->cursor += size * stream->stride;
        for (size_t i = 0; i < size; i++) frames[done++] = frame_rounded(results[i]);
    }
    return done;
}

void stream_seek(Stream *stream, double seconds, bool loops) {
    Timing timing = stream->timing;
    uint64_t frame = (uint64_t)(timing_position(timing, seconds, loops) * timing.rate + 0.5);
    bool is_at_the_end = frame > 0 && frame >= timing.length;
    stream->decoder->loops = loops;
    stream->count = 0;
    add_silence(stream);
    stream->count = REACH_LIMIT;
    stream->cursor = (Position)REACH_LIMIT << POSITION_BITS;
    stream->ended = (is_at_the_end && !loops) || !seek(stream, is_at_the_end ? timing.loop_start : frame);
}

bool stream_failed(const Stream *stream) {
    return stream->decoder->failed;
}

Timing stream_timing(const Stream *stream) {
    return stream->timing;
}

static bool start(Stream *stream, unsigned rate, Error *error) {
    const Decoder *decoder = stream->decoder;
    if (!is_within_limits(decoder))
        return error_set(error, "it has %u channels at %u Hz, and the limits are %d, and %d to %d Hz",
                         decoder->channels, decoder->rate, CHANNEL_LIMIT, LOWEST_RATE, HIGHEST_RATE);
    uint64_t loop_end = decoder->loop_end ? SDL_min(decoder->loop_end, decoder->length) : decoder->length;
    stream->timing = (Timing){decoder->length, decoder->loop_start, loop_end, decoder->rate};
    stream->rate = rate == OWN_RATE ? decoder->rate : rate;
    stream_seek(stream, 0, false);
    return decode_block(stream) || error_set(error, decoder->failed ? "it is damaged" : "it holds no sound");
}

Stream *stream_open(ByteSpan file, unsigned rate, Error *error) {
    Decoder *decoder = sound_file_open(file, error);
    if (!decoder) return NULL;
    Stream *stream = memory_zeroed(1, sizeof *stream);
    stream->decoder = decoder;
    if (start(stream, rate, error)) return stream;
    stream_close(stream);
    return NULL;
}

void stream_close(Stream *stream) {
    if (!stream) return;
    stream->decoder->close(stream->decoder);
    free(stream);
}
