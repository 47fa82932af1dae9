#include "audio/sound_file.h"

#include "base/memory.h"

#include <mpg123.h>
#include <ogg/ogg.h>
#include <stdint.h>
#include <string.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, RF64_DATA_LENGTH_AT = 28, MP3_FRAME_HEADER = 4 };

/* Encoders disagree on which frames an MP3's length header counts. */
enum { MISSING_MP3_FRAMES_ALLOWED = 2 };
enum { CONVINCING_MP3_FRAMES = 4 };

/* A program that writes a WAV file to a pipe cannot know its length, and claims about this or more. */
static const uint32_t UNKNOWN_WAV_LENGTH = 0x7fff0000;

static bool has_tag(const FileData *data, size_t at, const char *tag) {
    return at + strlen(tag) <= data->size && memcmp(data->bytes + at, tag, strlen(tag)) == 0;
}

static uint32_t byte_at(const FileData *data, size_t at) {
    return at < data->size ? (unsigned char)data->bytes[at] : 0;
}

static uint32_t word_at(const FileData *data, size_t at) {
    return byte_at(data, at) | byte_at(data, at + 1) << 8 | byte_at(data, at + 2) << 16 |
           byte_at(data, at + 3) << 24;
}

static bool cut_short(Error *error) {
    return error_set(error, "it is cut short");
}

static bool damaged_at(size_t at, Error *error) {
    return error_set(error, "it is damaged, near byte %zu", at);
}

static bool check_wav(const FileData *data, Error *error) {
    for (size_t at = RIFF_HEADER; at + CHUNK_HEADER <= data->size;) {
        size_t length = word_at(data, at + 4);
        if (has_tag(data, 0, "RIFX")) length = __builtin_bswap32((uint32_t)length);
        if (has_tag(data, at, "data")) {
            if (has_tag(data, 0, "RF64")) length = word_at(data, RF64_DATA_LENGTH_AT);
            return length <= data->size - at - CHUNK_HEADER || length >= UNKNOWN_WAV_LENGTH ||
                   cut_short(error);
        }
        at += CHUNK_HEADER + length + length % 2;
    }
    return cut_short(error);
}

/* Decoders pass over a page that is missing or fails its checksum. What follows the last page, such as a tag,
 * is ignored. */
static bool check_ogg(const FileData *data, Error *error) {
    enum { PAGE_HEADER = 27 };
    ogg_page last = {0};
    size_t at = 0;
    while (has_tag(data, at, "OggS")) {
        size_t segments = byte_at(data, at + PAGE_HEADER - 1), header_size = PAGE_HEADER + segments,
               body_size = 0;
        for (size_t i = 0; i < segments; i++) body_size += byte_at(data, at + PAGE_HEADER + i);
        if (header_size + body_size > data->size - at) return cut_short(error);
        unsigned char *start = (unsigned char *)data->bytes + at, header[PAGE_HEADER + UINT8_MAX];
        ogg_page page = {memcpy(header, start, header_size), (long)header_size, start + header_size,
                         (long)body_size};
        ogg_page_checksum_set(&page);
        bool follows_gap = last.header && !ogg_page_bos(&page) &&
                           ogg_page_serialno(&page) == ogg_page_serialno(&last) &&
                           ogg_page_pageno(&page) != ogg_page_pageno(&last) + 1;
        if (memcmp(header, start, header_size) != 0 || follows_gap) return damaged_at(at, error);
        last.header = start;
        at += header_size + body_size;
    }
    if (ogg_page_eos(&last)) return true;
    return at + PAGE_HEADER > data->size ? cut_short(error) : damaged_at(at, error);
}

static bool has_mp3_tag(const FileData *data, size_t at) {
    return has_tag(data, at, "TAG") || has_tag(data, at, "APETAGEX") || has_tag(data, at, "LYRICSBEGIN") ||
           has_tag(data, at, "ID3");
}

/* Decoders pass over what lies between frames, and drop a last frame that is not whole. A gap is damage
 * unless it is a tag, as in joined files, or the sound has ended: other data can look like a frame, but not
 * like several in a row. */
static bool check_mp3_frames(mpg123_handle *parser, const FileData *data, Error *error) {
    size_t last = 0, end = 0; /* Of the last frame of the sound so far. */
    size_t previous_end = 0;
    off_t count = 0, declared = 0, in_a_row = 0;
    for (int status;
         (status = mpg123_framebyframe_next(parser)) == MPG123_OK || status == MPG123_NEW_FORMAT;) {
        size_t start = (size_t)mpg123_framepos(parser), body_size = 0;
        mpg123_framedata(parser, NULL, NULL, &body_size);
        in_a_row = start == previous_end ? in_a_row + 1 : 1;
        previous_end = start + MP3_FRAME_HEADER + body_size;
        if (count == 0) declared = mpg123_framelength(parser);
        if (count > 0 && start != end) {
            if (in_a_row < CONVINCING_MP3_FRAMES) continue;
            if (!has_mp3_tag(data, end)) return damaged_at(end, error);
        }
        count++, last = start, end = previous_end;
    }
    if (count == 0) return error_set(error, "it is damaged or cut short: it has no whole frame");
    bool ends_in_a_frame = byte_at(data, end) == 0xff && byte_at(data, end + 1) == byte_at(data, last + 1);
    return (!ends_in_a_frame && count + MISSING_MP3_FRAMES_ALLOWED >= declared) || cut_short(error);
}

static bool check_mp3(const FileData *data, Error *error) {
    mpg123_handle *parser = mpg123_new(NULL, NULL);
    if (!parser) memory_exhausted();
    mpg123_param(parser, MPG123_FLAGS, MPG123_QUIET | MPG123_SKIP_ID3V2, 0);
    mpg123_param(parser, MPG123_RESYNC_LIMIT, -1, 0);
    /* A parser that is fed does not know the file's size, so any length that it gives is a header's. */
    bool fed = mpg123_open_feed(parser) == MPG123_OK &&
               mpg123_feed(parser, (const unsigned char *)data->bytes, data->size) == MPG123_OK;
    bool whole =
        fed ? check_mp3_frames(parser, data, error) : error_set(error, "%s", mpg123_strerror(parser));
    mpg123_delete(parser);
    return whole;
}

bool sound_file_identify(const FileData *data, SoundFormat *format, Error *error) {
    bool whole = true;
    if ((has_tag(data, 0, "RIFF") || has_tag(data, 0, "RIFX") || has_tag(data, 0, "RF64")) &&
        has_tag(data, 8, "WAVE"))
        *format = SOUND_WAV, whole = check_wav(data, error);
    else if (has_tag(data, 0, "OggS"))
        *format = SOUND_OGG, whole = check_ogg(data, error);
    else if (has_tag(data, 0, "fLaC"))
        *format = SOUND_FLAC;
    else if (has_tag(data, 0, "ID3") || (byte_at(data, 0) == 0xff && (byte_at(data, 1) & 0xe0) == 0xe0))
        *format = SOUND_MP3, whole = check_mp3(data, error);
    else
        return error_set(error, data->size == 0 ? "it is empty" : "it is not a WAV, OGG, MP3 or FLAC file");
    return whole;
}
