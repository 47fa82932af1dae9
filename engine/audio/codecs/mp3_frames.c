#include "audio/codecs/mp3_frames.h"

#include "audio/codecs/id3.h"

enum { CONVINCING_FRAMES = 4, SMALLEST_FREE_FRAME = 24, LARGEST_FREE_FRAME = 3456 };

/* The bits of a header that stay the same throughout a stream: its version, layer and rate. */
static const uint32_t STREAM_BITS = 0xfffe0c00, BIT_RATE_BITS = 0xf000;

static uint32_t header_at(ByteSpan file, size_t at) {
    return bytes_number(file, at, MP3_HEADER, true);
}

static bool is_mpeg1(uint32_t header) {
    return (header >> 19 & 3) == 3;
}

static unsigned kilobits_of(uint32_t header, unsigned layer) {
    static const uint8_t eighths[5][15] = {
        {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56}, /* MPEG 1, layers I to III */
        {0, 4, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 48},
        {0, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40},
        {0, 4, 6, 7, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 32}, /* MPEG 2, layer I and the others */
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20}};
    return 8U * eighths[is_mpeg1(header) ? layer - 1 : layer == 1 ? 3 : 4][header >> 12 & 15];
}

static unsigned distance_to_next_free_frame(ByteSpan file, size_t at) {
    for (unsigned size = SMALLEST_FREE_FRAME; size <= LARGEST_FREE_FRAME; size++)
        if (((header_at(file, at + size) ^ header_at(file, at)) & (STREAM_BITS | BIT_RATE_BITS)) == 0)
            return size;
    return 0;
}

static Mp3Frame frame_at(ByteSpan file, size_t at, unsigned free_size) {
    static const unsigned rates[] = {44100, 48000, 32000};
    uint32_t header = header_at(file, at);
    unsigned version = header >> 19 & 3, layer = 4 - (header >> 17 & 3), rate_code = header >> 10 & 3;
    if (header >> 21 != 0x7ff || version == 1 || layer == 4 || (version == 0 && layer != 3) ||
        rate_code == 3 || (header & BIT_RATE_BITS) == BIT_RATE_BITS)
        return (Mp3Frame){0};
    Mp3Frame frame = {at, .length = 1152, .rate = rates[rate_code] >> (version ? 3 - version : 2),
                      .channels = (header >> 6 & 3) == 3 ? 1 : 2};
    if (layer == 1) frame.length = 384;
    if (layer == 3 && !is_mpeg1(header)) frame.length = 576;
    unsigned slot = layer == 1 ? 4 : 1, padding = (header >> 9 & 1) * slot;
    unsigned size = frame.length * kilobits_of(header, layer) * 125 / frame.rate / slot * slot;
    if (size == 0) {
        unsigned padded = free_size ? free_size + padding : distance_to_next_free_frame(file, at);
        size = frame.free_size = padded ? padded - padding : 0;
    }
    frame.size = size ? size + padding : 0;
    return frame;
}

static Mp3Frame frame_after(ByteSpan file, Mp3Frame frame) {
    size_t end = frame.at + frame.size;
    bool same_stream = ((header_at(file, end) ^ header_at(file, frame.at)) & STREAM_BITS) == 0;
    return same_stream ? frame_at(file, end, frame.free_size) : (Mp3Frame){0};
}

/* Where a stream is expected, it may also be one that ends after fewer frames. */
static bool starts_stream(ByteSpan file, Mp3Frame frame, bool expected) {
    for (int count = 1; frame.size > 0; count++) {
        size_t end = frame.at + frame.size;
        if (count == CONVINCING_FRAMES || (expected && (end >= file.size || tags_start_at(file, end))))
            return true;
        frame = frame_after(file, frame);
    }
    return false;
}

Mp3Frame mp3_frames_next(ByteSpan file, Mp3Frame last) {
    Mp3Frame frame = last.size ? frame_after(file, last) : (Mp3Frame){0};
    if (frame.size > 0) return frame;
    size_t expected = id3_skip(file, last.at + last.size);
    for (size_t at = expected; at < file.size; at = id3_skip(file, at + 1)) {
        if (file.start[at] != 0xff) continue;
        frame = frame_at(file, at, 0);
        if (starts_stream(file, frame, at == expected)) return frame;
    }
    return (Mp3Frame){0};
}

bool mp3_frames_read_summary(ByteSpan file, Mp3Frame frame, Mp3Summary *summary) {
    enum { HAS_FRAMES = 1, HAS_BYTES = 2, HAS_INDEX = 4, HAS_QUALITY = 8, DELAY_AT = 21 };
    static const uint8_t side_info_sizes[2][2] = {{9, 17}, {17, 32}};
    unsigned side_info = side_info_sizes[is_mpeg1(header_at(file, frame.at))][frame.channels - 1];
    ByteSpan tag = bytes_from(bytes_part(file, frame.at, frame.size), MP3_HEADER + side_info);
    if (!bytes_match(tag, 0, "Xing") && !bytes_match(tag, 0, "Info")) return false;
    unsigned has = bytes_at(tag, 7);
    ByteSpan encoder = bytes_from(tag, 8U + (has & HAS_FRAMES ? 4 : 0) + (has & HAS_BYTES ? 4 : 0) +
                                           (has & HAS_INDEX ? 100 : 0) + (has & HAS_QUALITY ? 4 : 0));
    uint32_t added = bytes_number(encoder, DELAY_AT, 3, true);
    *summary = (Mp3Summary){has & HAS_FRAMES ? bytes_number(tag, 8, 4, true) : 0, added >> 12, added & 0xfff,
                            bytes_at(encoder, 0) != 0};
    return true;
}
