#include "audio/codecs/tags.h"

#include <SDL.h>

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

/* Steps over a number of up to 48 bits, and the spaces before it. */
static uint64_t take_hexadecimal(ByteSpan *text) {
    uint64_t number = 0;
    while (take(text, " ")) continue;
    for (int letter = 0; SDL_isxdigit(letter = (int)bytes_at(*text, 0)); *text = bytes_from(*text, 1))
        number = number << 4 | (unsigned)(letter <= '9' ? letter - '0' : SDL_tolower(letter) - 'a' + 10);
    return number >> 48 ? 0 : number;
}

void tags_read_comment(Tags *tags, ByteSpan comment, unsigned rate) {
    if (take(&comment, "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x")) {
        tags->speaker_mask = (uint32_t)take_hexadecimal(&comment);
        return;
    }
    if (take(&comment, "iTunSMPB=")) {
        uint64_t numbers[4]; /* 0, the delay, the padding and the length. */
        for (size_t i = 0; i < SDL_arraysize(numbers); i++) numbers[i] = take_hexadecimal(&comment);
        tags->delay = numbers[1];
        tags->true_length = numbers[3];
        return;
    }
    if (!take(&comment, "LOOP_") && !take(&comment, "LOOP-") && !take(&comment, "LOOP")) return;
    if (take(&comment, "START="))
        tags->start = frames_of(comment, rate);
    else if (take(&comment, "END="))
        tags->end = frames_of(comment, rate);
    else if (take(&comment, "LENGTH="))
        tags->length = frames_of(comment, rate);
}

void tags_set_loop(Decoder *decoder, Tags tags) {
    uint64_t end = tags.length ? tags.start + tags.length : tags.end;
    if ((end && end <= tags.start) || (decoder->length && tags.start >= decoder->length)) return;
    decoder->loop_start = tags.start;
    decoder->loop_end = end;
}

void tags_set_speakers(Decoder *decoder, uint32_t mask) {
    static const char by_bit[] = "LRCBlrLRclrCLCRlcr";
    char speakers[sizeof decoder->speakers] = "";
    unsigned count = 0;
    for (unsigned bit = 0; by_bit[bit] && count < CHANNEL_LIMIT; bit++)
        if (mask >> bit & 1) speakers[count++] = by_bit[bit];
    if (count >= decoder->channels) memcpy(decoder->speakers, speakers, sizeof speakers);
}
