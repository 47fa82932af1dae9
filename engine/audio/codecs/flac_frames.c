#include "audio/codecs/flac_frames.h"

enum { CRC8_POLYNOMIAL = 0x07, CRC16_POLYNOMIAL = 0x8005, SLICES = 8 };

typedef struct Header {
    uint64_t number, next_number; /* Of this FLAC frame, or of its first sample where their sizes vary. */
    unsigned length;              /* 0 if this is no header. */
} Header;

/* For each number of bytes that follow it, what a byte adds to the checksum. */
typedef uint16_t CrcTables[SLICES][256];

static void fill_tables(CrcTables tables) {
    for (unsigned byte = 0; byte < 256; byte++) {
        unsigned crc = byte << 8;
        for (int slice = 0; slice < SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++) crc = (crc << 1 ^ (crc >> 15 ? CRC16_POLYNOMIAL : 0)) & 0xffff;
            tables[slice][byte] = (uint16_t)crc;
        }
    }
}

static unsigned crc16(CrcTables tables, unsigned crc, ByteSpan bytes) {
    const uint8_t *at = bytes.start, *end = at + bytes.size;
    for (; end - at >= SLICES; at += SLICES)
        crc = tables[7][at[0] ^ crc >> 8] ^ tables[6][at[1] ^ (crc & 0xff)] ^ tables[5][at[2]] ^
              tables[4][at[3]] ^ tables[3][at[4]] ^ tables[2][at[5]] ^ tables[1][at[6]] ^ tables[0][at[7]];
    for (; at < end; at++) crc = (crc << 8 & 0xffff) ^ tables[0][*at ^ crc >> 8];
    return crc;
}

static unsigned crc8(ByteSpan bytes) {
    unsigned crc = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        crc ^= bytes.start[i];
        for (int bit = 0; bit < 8; bit++) crc = (crc << 1 ^ (crc >> 7 ? CRC8_POLYNOMIAL : 0)) & 0xff;
    }
    return crc;
}

/* RFC 9639, section 9.1. The number is coded as UTF-8 codes a character. */
static Header header_of(ByteSpan frame) {
    if ((bytes_number(frame, 0, 2, true) & ~1U) != 0xfff8) return (Header){0};
    unsigned size_code = bytes_at(frame, 2) >> 4, rate_code = bytes_at(frame, 2) & 15, ones = 0, at = 5;
    while (ones < 7 && bytes_at(frame, 4) << ones & 0x80) ones++;
    Header header = {.number = bytes_at(frame, 4) & 0x7fU >> ones};
    for (; at < 4 + ones; at++) header.number = header.number << 6 | (bytes_at(frame, at) & 0x3f);
    if (size_code == 6 || size_code == 7) {
        header.length = bytes_number(frame, at, size_code - 5, true) + 1;
        at += size_code - 5;
    } else if (size_code > 0) {
        header.length = size_code == 1 ? 192 : size_code < 6 ? 144U << size_code : 1U << size_code;
    }
    at += rate_code == 12 ? 1 : rate_code > 12 ? 2 : 0;
    header.next_number = header.number + (bytes_at(frame, 1) & 1 ? header.length : 1);
    return at < frame.size && crc8(bytes_part(frame, 0, at + 1)) == 0 ? header : (Header){0};
}

FlacRun flac_frames_follow(ByteSpan file, size_t first) {
    Header last = header_of(bytes_from(file, first));
    FlacRun run = {last.length, first, false};
    if (run.length == 0) return run;
    CrcTables tables;
    fill_tables(tables);
    unsigned crc = 0;
    const uint8_t *at = file.start + first, *summed = at, *end = file.start + file.size;
    while ((at = memchr(at + 1, 0xff, (size_t)(end - at - 1)))) {
        size_t start = (size_t)(at - file.start);
        Header next = header_of(bytes_from(file, start));
        if (next.length == 0 || next.number < last.next_number) continue;
        crc = crc16(tables, crc, (ByteSpan){summed, (size_t)(at - summed)});
        summed = at;
        /* A frame ends with its checksum, so the checksum of the whole of it is 0. */
        run.more_after_gap = crc != 0 || next.number != last.next_number;
        if (run.more_after_gap) continue;
        run.length += next.length;
        run.last = start;
        last = next;
    }
    return run;
}
