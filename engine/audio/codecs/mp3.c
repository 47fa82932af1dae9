/* miniaudio decodes one frame at a time. Its own search for frames drops the one before a tag, passes over
 * damage, and keeps the silence that an encoder adds. */
#include "audio/codecs/codecs.h"
#include "audio/codecs/mp3_frames.h"
#include "audio/codecs/tags.h"
#include "base/memory.h"

#include <SDL.h>
#include <assert.h>
#include <miniaudio_decoders.h>
#include <stdlib.h>

static_assert(DECODER_BLOCK >= MA_DR_MP3_MAX_SAMPLES_PER_FRAME, "a block holds a frame");

/* Encoders disagree on which frames a summary counts. */
enum { MISSING_FRAMES_ALLOWED = 2 };

/* The samples by which every decoder's output lags. */
enum { DECODER_DELAY = 529 };

/* How far into a file its first frames are looked for, unless a tag says that it is an MP3. */
enum { RECOGNISED_WITHIN = 32 << 10 };

typedef struct Mp3 {
    Decoder decoder;
    ByteSpan file;
    ma_dr_mp3dec state;
    Mp3Frame frame; /* The last one that was read. */
    Mp3Summary summary;
    uint32_t frames_since_summary;
} Mp3;

/* A frame is silent if it cannot be decoded, as when it refers to data that an editor has cut off. */
static void decode_frame(Mp3 *mp3, float *samples) {
    const uint8_t *start = mp3->file.start + mp3->frame.at;
    memcpy(mp3->state.header, start, MP3_HEADER); /* So that it does not look for the frame itself. */
    mp3->state.free_format_bytes = (int)mp3->frame.free_size;
    ma_dr_mp3dec_frame_info info;
    if (ma_dr_mp3dec_decode_frame(&mp3->state, start, (int)mp3->frame.size, samples, &info) == 0)
        memset(samples, 0, DECODER_BLOCK * sizeof *samples);
}

/* Leaves out what the encoder added, and gives the number of frames of sound that remain. */
static size_t trim_frame(Mp3 *mp3, float *samples) {
    const Mp3Summary *summary = &mp3->summary;
    int64_t length = mp3->frame.length, index = mp3->frames_since_summary++, from = 0, to = length;
    if (summary->gives_delay) {
        from = SDL_max(0, summary->delay + DECODER_DELAY - index * length);
        if (index < summary->frames)
            to = SDL_min(length, (summary->frames - index) * length + DECODER_DELAY - summary->padding);
    }
    if (to <= from) return 0;
    size_t count = (size_t)(to - from), channels = mp3->frame.channels;
    memmove(samples, samples + (size_t)from * channels, count * channels * sizeof *samples);
    return count;
}

static size_t read_block(Decoder *decoder, float *samples) {
    Mp3 *mp3 = (Mp3 *)decoder;
    for (size_t count = 0;;) {
        Mp3Frame next = mp3_frames_next(mp3->file, mp3->frame);
        if (next.size == 0) return 0;
        mp3->frame = next;
        if (mp3_frames_read_summary(mp3->file, next, &mp3->summary)) {
            mp3->frames_since_summary = 0;
            continue;
        }
        decoder->channels = next.channels;
        decoder->rate = next.rate;
        decode_frame(mp3, samples);
        if ((count = trim_frame(mp3, samples))) return count;
    }
}

static bool seek(Decoder *decoder, uint64_t frame) {
    Mp3 *mp3 = (Mp3 *)decoder;
    *mp3 = (Mp3){.decoder = *decoder, .file = mp3->file};
    return frame == 0;
}

static void close_decoder(Decoder *decoder) {
    free(decoder);
}

bool mp3_recognise(ByteSpan file) {
    return bytes_match(file, 0, "ID3") || bytes_number(file, 0, 2, true) >> 5 == 0x7ff ||
           mp3_frames_next(bytes_part(file, 0, RECOGNISED_WITHIN), (Mp3Frame){0}).size > 0;
}

/* A gap between frames is damage unless it starts with a tag, as in joined files. */
Decoder *mp3_open(ByteSpan file, Error *error) {
    Mp3Frame first = mp3_frames_next(file, (Mp3Frame){0});
    if (first.size == 0) {
        error_set(error, "it is damaged or cut short: it has no whole frame");
        return NULL;
    }
    Mp3Summary summary = {0};
    mp3_frames_read_summary(file, first, &summary);
    uint64_t count = 0, length = 0;
    size_t end = first.at;
    for (Mp3Frame frame = first; frame.size > 0; frame = mp3_frames_next(file, frame)) {
        if (frame.at != end && !tags_start_at(file, end)) return refuse_as_damaged(end, error);
        end = frame.at + frame.size;
        count++, length += frame.length;
    }
    bool ends_in_a_header = bytes_number(file, end, 2, true) == bytes_number(file, first.at, 2, true);
    if (end > file.size || ends_in_a_header || count + MISSING_FRAMES_ALLOWED <= summary.frames)
        return refuse_as_cut_short(error);
    Mp3 *mp3 = memory_zeroed(1, sizeof *mp3);
    mp3->decoder = (Decoder){read_block, seek, close_decoder, first.channels, first.rate, .length = length};
    mp3->file = file;
    return &mp3->decoder;
}
