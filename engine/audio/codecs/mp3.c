/* miniaudio decodes one frame at a time. Its own search for frames drops the one before a tag, passes over
 * damage, and keeps the silence that an encoder adds. */
#include "audio/codecs/codecs.h"
#include "audio/codecs/id3.h"
#include "audio/codecs/mp3_frames.h"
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

/* A frame's sound depends on those before it, so a seek decodes this many first. */
enum { WARM_UP_FRAMES = 16, LONGEST_FRAME = 1152 };

/* A place in the file, and the part of its frame that is not the encoder's silence. */
typedef struct Cursor {
    Mp3Frame frame;
    Mp3Summary summary;
    uint32_t frames_since_summary;
    unsigned from, to;
} Cursor;

typedef struct Mp3 {
    Decoder decoder;
    ByteSpan file;
    ma_dr_mp3dec state;
    Cursor start, cursor;
    uint64_t unwanted; /* Frames of sound to drop, after a seek. */
} Mp3;

/* A frame is silent if it cannot be decoded, as when it refers to data that an editor has cut off. */
static void decode_frame(Mp3 *mp3, float *samples) {
    const uint8_t *start = mp3->file.start + mp3->cursor.frame.at;
    memcpy(mp3->state.header, start, MP3_HEADER); /* So that it does not look for the frame itself. */
    mp3->state.free_format_bytes = (int)mp3->cursor.frame.free_size;
    ma_dr_mp3dec_frame_info info;
    if (ma_dr_mp3dec_decode_frame(&mp3->state, start, (int)mp3->cursor.frame.size, samples, &info) == 0)
        memset(samples, 0, DECODER_BLOCK * sizeof *samples);
}

static void trim(Cursor *cursor) {
    const Mp3Summary *summary = &cursor->summary;
    int64_t length = cursor->frame.length, index = cursor->frames_since_summary++, from = 0, to = length;
    if (summary->gives_delay) {
        from = summary->delay + DECODER_DELAY - index * length;
        if (index < summary->frames)
            to = (summary->frames - index) * length + DECODER_DELAY - summary->padding;
    }
    cursor->from = (unsigned)SDL_clamp(from, 0, length);
    cursor->to = (unsigned)SDL_clamp(to, cursor->from, length);
}

/* To the next frame of sound. False at the end. */
static bool advance(ByteSpan file, Cursor *cursor) {
    for (;;) {
        Mp3Frame next = mp3_frames_next(file, cursor->frame);
        if (next.size == 0) return false;
        cursor->frame = next;
        if (!mp3_frames_read_summary(file, next, &cursor->summary)) break;
        cursor->frames_since_summary = 0;
    }
    trim(cursor);
    return true;
}

static size_t read_block(Decoder *decoder, float *samples) {
    Mp3 *mp3 = (Mp3 *)decoder;
    const Cursor *cursor = &mp3->cursor;
    while (advance(mp3->file, &mp3->cursor)) {
        decoder->channels = cursor->frame.channels;
        decoder->rate = cursor->frame.rate;
        decode_frame(mp3, samples);
        size_t dropped = (size_t)SDL_min(mp3->unwanted, cursor->to - cursor->from);
        size_t from = cursor->from + dropped, count = cursor->to - from;
        mp3->unwanted -= dropped;
        memmove(samples, samples + from * decoder->channels, count * decoder->channels * sizeof *samples);
        if (count > 0) return count;
    }
    return 0;
}

static bool seek(Decoder *decoder, uint64_t frame) {
    Mp3 *mp3 = (Mp3 *)decoder;
    memset(&mp3->state, 0, sizeof mp3->state);
    mp3->cursor = mp3->start;
    mp3->unwanted = frame;
    while (mp3->unwanted > (uint64_t)WARM_UP_FRAMES * LONGEST_FRAME && advance(mp3->file, &mp3->cursor))
        mp3->unwanted -= mp3->cursor.to - mp3->cursor.from;
    return true;
}

static void close_decoder(Decoder *decoder) {
    free(decoder);
}

bool mp3_recognise(ByteSpan file) {
    return bytes_match(file, 0, "ID3") || bytes_number(file, 0, 2, true) >> 5 == 0x7ff ||
           mp3_frames_next(bytes_part(file, 0, RECOGNISED_WITHIN), (Mp3Frame){0}).size > 0;
}

/* iTunes says in a tag what LAME says in a summary. */
static Mp3Summary summary_of(Tags tags, uint64_t count, uint64_t length) {
    uint64_t added = tags.delay + tags.true_length;
    if (tags.true_length == 0 || added > length || length - tags.true_length > UINT16_MAX)
        return (Mp3Summary){0};
    return (Mp3Summary){(uint32_t)count, (unsigned)tags.delay, (unsigned)(length - added), true};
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
    Tags tags = {0};
    id3_read(&tags, file, first.rate);
    *mp3 = (Mp3){{read_block, seek, close_decoder, first.channels, .rate = first.rate}, .file = file};
    mp3->cursor.summary = mp3->start.summary = summary_of(tags, count, length);
    for (Cursor cursor = mp3->start; advance(file, &cursor);) mp3->decoder.length += cursor.to - cursor.from;
    tags_set_loop(&mp3->decoder, tags);
    return &mp3->decoder;
}
