#include "assets/zip_headers.h"

#include <string.h>

/* The fixed size of each part of the format (PKWARE's APPNOTE), and where its fields lie. */
enum { END_SIZE = 22, END_DIRECTORY = 12, END_COMMENT_SIZE = 20, END64_SIZE = 56 + 20, END64_DIRECTORY = 40 };
enum { HEADER_SIZE = 30, HEADER_FLAGS = 6, HEADER_CRC = 14, HEADER_NAME_SIZE = 26 };
enum { RECORD_SIZE = 46, RECORD_CRC = 16, RECORD_SIZES = 20, RECORD_TEXT_SIZES = 28, RECORD_HEADER_AT = 42 };
enum { TEXT_LIMIT = 0xffff, ZIP64_EXTRA = 1, CRC_FOLLOWS_CONTENTS = 1 << 3 };

static uint64_t number(const uint8_t *bytes, size_t size) {
    uint64_t little_endian = 0;
    while (size-- > 0) little_endian = little_endian << 8 | bytes[size];
    return little_endian;
}

/* The directory lies just before the end record, which says how far that is from the archive's start. */
bool zip_headers_find(ZipHeaders *headers) {
    static uint8_t tail[END64_SIZE + END_SIZE + TEXT_LIMIT];
    uint64_t length = file_reader_size(headers->file);
    size_t size = length < sizeof tail ? (size_t)length : sizeof tail;
    if (length < END_SIZE || !file_reader_read(headers->file, length - size, tail, size)) return false;
    for (size_t at = size - END_SIZE + 1; at-- > 0;) {
        if (memcmp(tail + at, "PK\5\6", 4) != 0 ||
            at + END_SIZE + number(tail + at + END_COMMENT_SIZE, 2) > size)
            continue;
        bool zip64 = at >= END64_SIZE && memcmp(tail + at - END64_SIZE, "PK\6\6", 4) == 0;
        if (zip64) at -= END64_SIZE;
        const uint8_t *size_and_offset = tail + at + (zip64 ? END64_DIRECTORY : END_DIRECTORY);
        size_t width = zip64 ? 8 : 4;
        uint64_t end = length - size + at;
        headers->next_record = end - number(size_and_offset, width);
        headers->start = headers->next_record - number(size_and_offset + width, width);
        return headers->start <= headers->next_record && headers->next_record <= end;
    }
    return false;
}

/* An offset that is all ones is in an extra field, after those of the two sizes that are all ones too. */
static uint64_t header_offset(const uint8_t *record, const uint8_t *extras, size_t size) {
    uint64_t offset = number(record + RECORD_HEADER_AT, 4);
    size_t place = 4;
    for (size_t i = 0; i < 2; i++) place += number(record + RECORD_SIZES + 4 * i, 4) == UINT32_MAX ? 8 : 0;
    for (size_t at = 0; offset == UINT32_MAX && at + place + 8 <= size; at += 4 + number(extras + at + 2, 2))
        if (number(extras + at, 2) == ZIP64_EXTRA) return number(extras + at + place, 8);
    return offset;
}

bool zip_headers_next(ZipHeaders *headers, ZipRecord *record) {
    static uint8_t bytes[RECORD_SIZE + 3 * TEXT_LIMIT];
    if (!file_reader_read(headers->file, headers->next_record, bytes, RECORD_SIZE)) return false;
    size_t name = number(bytes + RECORD_TEXT_SIZES, 2), extras = number(bytes + RECORD_TEXT_SIZES + 2, 2);
    size_t texts = name + extras + number(bytes + RECORD_TEXT_SIZES + 4, 2);
    if (!file_reader_read(headers->file, headers->next_record + RECORD_SIZE, bytes + RECORD_SIZE, texts))
        return false;
    *record = (ZipRecord){headers->next_record,
                          headers->start + header_offset(bytes, bytes + RECORD_SIZE + name, extras), name};
    headers->next_record += RECORD_SIZE + texts;
    return true;
}

const char *zip_headers_compare(const ZipHeaders *headers, const ZipRecord *record) {
    static uint8_t listed[RECORD_SIZE + TEXT_LIMIT], header[HEADER_SIZE + TEXT_LIMIT];
    if (!file_reader_read(headers->file, record->at, listed, RECORD_SIZE + record->name_size) ||
        !file_reader_read(headers->file, record->header_at, header, HEADER_SIZE + record->name_size) ||
        memcmp(header, "PK\3\4", 4) != 0)
        return "its header is not where the directory says";
    if (number(header + HEADER_NAME_SIZE, 2) != record->name_size ||
        memcmp(header + HEADER_SIZE, listed + RECORD_SIZE, record->name_size) != 0)
        return "its header and the directory give it different names";
    /* Zeros over a record's checksum and sizes would make a sound, empty file. */
    if (!(header[HEADER_FLAGS] & CRC_FOLLOWS_CONTENTS) &&
        memcmp(header + HEADER_CRC, listed + RECORD_CRC, 4) != 0)
        return "its header and the directory give it different checksums";
    return NULL;
}
