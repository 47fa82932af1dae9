#include "audio/codecs/tags.h"

#include <SDL.h>

size_t tags_skip_id3(ByteSpan file, size_t at) {
    enum { HEADER = 10, FOOTER = 10, HAS_FOOTER = 0x10 };
    while (bytes_match(file, at, "ID3")) {
        size_t size = 0;
        for (size_t i = 6; i < HEADER; i++) size = size << 7 | (bytes_at(file, at + i) & 0x7f);
        size += HEADER + (bytes_at(file, at + 5) & HAS_FOOTER ? FOOTER : 0);
        at += bytes_part(file, at, size).size;
    }
    return at;
}

bool tags_start_at(ByteSpan file, size_t at) {
    return bytes_match(file, at, "TAG") || bytes_match(file, at, "APETAGEX") ||
           bytes_match(file, at, "LYRICSBEGIN") || bytes_match(file, at, "ID3");
}

/* Steps over the word if the text starts with it. */
static bool take(ByteSpan *text, const char *word) {
    size_t size = strlen(word);
    if (text->size < size || SDL_strncasecmp((const char *)text->start, word, size) != 0) return false;
    *text = bytes_from(*text, size);
    return true;
}

/* 0 for what is neither a count nor a time. */
static uint64_t frames_of(ByteSpan value, unsigned rate) {
    double whole_minutes = 0, number = 0, unit = 1;
    bool is_time = false, in_fraction = false;
    for (size_t i = 0; i < value.size; i++) {
        int letter = value.start[i];
        if (letter >= '0' && letter <= '9' && in_fraction)
            number += (letter - '0') * (unit /= 10);
        else if (letter >= '0' && letter <= '9')
            number = number * 10 + (letter - '0');
        else if (letter == ':')
            whole_minutes = whole_minutes * 60 + number, number = 0, is_time = true;
        else if (letter == '.')
            in_fraction = is_time = true;
        else if (letter != ' ')
            return 0;
    }
    double frames = (is_time ? (whole_minutes * 60 + number) * rate : number) + 0.5;
    return frames < 0x1p48 ? (uint64_t)frames : 0;
}

void tags_read_comment(LoopTags *tags, ByteSpan comment, unsigned rate) {
    if (!take(&comment, "LOOP_") && !take(&comment, "LOOP-") && !take(&comment, "LOOP")) return;
    if (take(&comment, "START="))
        tags->start = frames_of(comment, rate);
    else if (take(&comment, "END="))
        tags->end = frames_of(comment, rate);
    else if (take(&comment, "LENGTH="))
        tags->length = frames_of(comment, rate);
}

void tags_set_loop(Decoder *decoder, LoopTags tags) {
    uint64_t end = tags.length ? tags.start + tags.length : tags.end;
    if ((end && end <= tags.start) || (decoder->length && tags.start >= decoder->length)) return;
    decoder->loop_start = tags.start;
    decoder->loop_end = end;
}
