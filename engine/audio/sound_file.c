#include "audio/sound_file.h"

#include <stdint.h>
#include <string.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, OGG_PAGE_HEADER = 27, OGG_LAST_PAGE = 4 };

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

static bool is_whole_wav(const FileData *data) {
    for (size_t at = RIFF_HEADER; at + CHUNK_HEADER <= data->size;) {
        size_t length = word_at(data, at + 4);
        if (has_tag(data, at, "data"))
            return length <= data->size - at - CHUNK_HEADER || length >= UNKNOWN_WAV_LENGTH;
        at += CHUNK_HEADER + length + length % 2;
    }
    return false;
}

static bool is_whole_ogg(const FileData *data) {
    bool ended = false;
    for (size_t at = 0; has_tag(data, at, "OggS");) {
        size_t segments = byte_at(data, at + OGG_PAGE_HEADER - 1), length = OGG_PAGE_HEADER + segments;
        for (size_t i = 0; i < segments; i++) length += byte_at(data, at + OGG_PAGE_HEADER + i);
        ended = (byte_at(data, at + 5) & OGG_LAST_PAGE) && at + length <= data->size;
        at += length;
    }
    return ended;
}

bool sound_file_identify(const FileData *data, SoundFormat *format, Error *error) {
    bool whole = true;
    if (has_tag(data, 0, "RIFF") && has_tag(data, 8, "WAVE"))
        *format = SOUND_WAV, whole = is_whole_wav(data);
    else if ((has_tag(data, 0, "RIFX") || has_tag(data, 0, "RF64")) && has_tag(data, 8, "WAVE"))
        *format = SOUND_WAV;
    else if (has_tag(data, 0, "OggS"))
        *format = SOUND_OGG, whole = is_whole_ogg(data);
    else if (has_tag(data, 0, "fLaC"))
        *format = SOUND_FLAC;
    else if (has_tag(data, 0, "ID3") || (byte_at(data, 0) == 0xff && (byte_at(data, 1) & 0xe0) == 0xe0))
        *format = SOUND_MP3;
    else
        return error_set(error, data->size == 0 ? "it is empty" : "it is not a WAV, OGG, MP3 or FLAC file");
    return whole || error_set(error, "it is cut short");
}
