#include "assets/zip.h"

#include "base/memory.h"

#include <SDL_stdinc.h>
#include <limits.h>
#include <zlib.h>

/* The fixed size of each part of the format, and where its fields lie. */
enum { END_SIZE = 22, END_COUNT = 10, END_DIRECTORY_SIZE = 12, END_DIRECTORY_AT = 16, END_COMMENT_SIZE = 20 };
enum { END64_SIZE = 56 + 20, END64_COUNT = 32, END64_DIRECTORY_SIZE = 40, END64_DIRECTORY_AT = 48 };
enum { HEADER_SIZE = 30, HEADER_FLAGS = 6, HEADER_CRC = 14, HEADER_NAME_SIZE = 26, HEADER_EXTRA_SIZE = 28 };
enum { RECORD_SIZE = 46, RECORD_SYSTEM = 5, RECORD_FLAGS = 8, RECORD_METHOD = 10, RECORD_CRC = 16 };
enum { RECORD_PACKED_SIZE = 20, RECORD_UNPACKED_SIZE = 24, RECORD_NAME_SIZE = 28, RECORD_EXTRA_SIZE = 30 };
enum { RECORD_COMMENT_SIZE = 32, RECORD_MODE = 40, RECORD_HEADER_AT = 42 };

enum { TEXT_LIMIT = 0xffff, ZIP64_EXTRA = 1, STORED = 0, MADE_ON_DOS = 0, MADE_ON_UNIX = 3 };
enum { ENCRYPTED = 1, CRC_FOLLOWS_CONTENTS = 1 << 3, UTF8_NAME = 1 << 11 };
enum { UNIX_FILE_TYPE = 0170000, UNIX_LINK = 0120000 };

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    while (size-- > 0) number = number << 8 | bytes[size];
    return number;
}

static bool read_at(const Zip *zip, uint64_t at, void *into, size_t size) {
    return at <= LONG_MAX && fseek(zip->file, (long)at, SEEK_SET) == 0 &&
           fread(into, 1, size, zip->file) == size;
}

typedef struct Totals {
    uint64_t count, directory_size;
    uint64_t directory_at;  /* As declared, which need not count what comes before the archive. */
    uint64_t directory_end; /* As found. */
} Totals;

static bool read_totals(const Zip *zip, Totals *totals) {
    static uint8_t tail[END64_SIZE + END_SIZE + TEXT_LIMIT];
    long length = fseek(zip->file, 0, SEEK_END) == 0 ? ftell(zip->file) : 0;
    size_t size = SDL_min((size_t)length, sizeof tail);
    if (length < END_SIZE || !read_at(zip, (uint64_t)length - size, tail, size)) return false;
    for (size_t at = size - END_SIZE + 1; at-- > 0;) {
        const uint8_t *end = tail + at;
        if (memcmp(end, "PK\5\6", 4) != 0 || at + END_SIZE + little_endian(end + END_COMMENT_SIZE, 2) > size)
            continue;
        uint64_t position = (uint64_t)length - size + at;
        if (at >= END64_SIZE && memcmp(end - END64_SIZE, "PK\6\6", 4) == 0) {
            end -= END64_SIZE;
            *totals =
                (Totals){little_endian(end + END64_COUNT, 8), little_endian(end + END64_DIRECTORY_SIZE, 8),
                         little_endian(end + END64_DIRECTORY_AT, 8), position - END64_SIZE};
        } else {
            *totals = (Totals){little_endian(end + END_COUNT, 2), little_endian(end + END_DIRECTORY_SIZE, 4),
                               little_endian(end + END_DIRECTORY_AT, 4), position};
        }
        return totals->directory_size <= totals->directory_end &&
               totals->directory_at <= totals->directory_end - totals->directory_size;
    }
    return false;
}

static bool is_utf8(const char *text) {
    while (*text && (unsigned char)*text < 0x80) text++;
    if (!*text) return true;
    static char wide[TEXT_LIMIT * 4];
    char *into = wide;
    size_t left = strlen(text), room = sizeof wide;
    SDL_iconv_t converter = SDL_iconv_open("UTF-32LE", "UTF-8");
    SDL_iconv(converter, &text, &left, &into, &room);
    SDL_iconv_close(converter);
    return left == 0;
}

/* A name that is not marked as UTF-8 is CP437 by the standard, but zip on Linux and macOS leaves UTF-8 names
 * unmarked. */
static char *name_in_utf8(const uint8_t *record, size_t size) {
    char *name = memcpy(memory_zeroed(size + 1, 1), record + RECORD_SIZE, size);
    bool is_cp437 = !(little_endian(record + RECORD_FLAGS, 2) & UTF8_NAME) && !is_utf8(name);
    char *converted = is_cp437 ? SDL_iconv_string("UTF-8", "CP437", name, size + 1) : NULL;
    if (converted) {
        free(name);
        name = memory_copy_string(converted);
        SDL_free(converted);
    }
    if (record[RECORD_SYSTEM] == MADE_ON_DOS)
        for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
    return name;
}

/* A number that is all ones in the record has its value in an extra field. */
static void read_zip64_numbers(ZipEntry *entry, const uint8_t *extras, size_t size) {
    uint64_t *numbers[] = {&entry->size, &entry->packed_size, &entry->header_at};
    for (size_t at = 0, end = 0; at + 4 <= size; at = end) {
        end = at + 4 + little_endian(extras + at + 2, 2);
        if (little_endian(extras + at, 2) != ZIP64_EXTRA || end > size) continue;
        at += 4;
        for (size_t i = 0; i < COUNT_OF(numbers) && at + 8 <= end; i++)
            if (*numbers[i] == UINT32_MAX) *numbers[i] = little_endian(extras + at, 8), at += 8;
    }
}

/* Returns the record's length, or 0 if it is not one or does not fit in `room`. */
static size_t add_entry(Zip *zip, const uint8_t *record, size_t room, uint64_t prefix_size) {
    if (room < RECORD_SIZE || memcmp(record, "PK\1\2", 4) != 0) return 0;
    size_t name_size = little_endian(record + RECORD_NAME_SIZE, 2);
    size_t extra_size = little_endian(record + RECORD_EXTRA_SIZE, 2);
    size_t length = RECORD_SIZE + name_size + extra_size + little_endian(record + RECORD_COMMENT_SIZE, 2);
    if (length > room) return 0;
    ZipEntry entry = {.name = name_in_utf8(record, name_size),
                      .name_size = name_size,
                      .record = record,
                      .size = little_endian(record + RECORD_UNPACKED_SIZE, 4),
                      .packed_size = little_endian(record + RECORD_PACKED_SIZE, 4),
                      .header_at = little_endian(record + RECORD_HEADER_AT, 4)};
    read_zip64_numbers(&entry, record + RECORD_SIZE + name_size, extra_size);
    entry.header_at += prefix_size;
    *array_push(&zip->entries) = entry;
    return length;
}

bool zip_open(Zip *zip, const char *path, Error *error) {
    *zip = (Zip){.file = fopen(path, "rb")};
    if (!zip->file) return filesystem_error(error);
    Totals totals;
    if (!read_totals(zip, &totals)) return error_set(error, "it is damaged, cut short or not a ZIP archive");
    uint64_t start = totals.directory_end - totals.directory_size;
    if (!file_data_allocate(&zip->directory, totals.directory_size, INT_MAX, error)) return false;
    if (!read_at(zip, start, zip->directory.bytes, zip->directory.size)) return filesystem_error(error);
    size_t at = 0, size = zip->directory.size;
    for (size_t length = 1; at < size && length > 0; at += length)
        length = add_entry(zip, (const uint8_t *)zip->directory.bytes + at, size - at,
                           start - totals.directory_at);
    size_t count = zip->entries.count;
    if (at == size && count == totals.count) return count > 0 || error_set(error, "it holds no files");
    return count ? error_set(error, "its directory is damaged, at or after '%s'",
                             zip->entries.items[count - 1].name)
                 : error_set(error, "its directory is damaged");
}

void zip_close(Zip *zip) {
    if (zip->file) fclose(zip->file);
    for (size_t i = 0; i < zip->entries.count; i++) free(zip->entries.items[i].name);
    array_free(&zip->entries);
    free(zip->directory.bytes);
    *zip = (Zip){0};
}

static bool damaged(const ZipEntry *entry, const char *cause, Error *error) {
    return error_set(error, "'%s' is damaged: %s", entry->name, cause);
}

bool zip_check_header(const Zip *zip, ZipEntry *entry, Error *error) {
    static uint8_t header[HEADER_SIZE + TEXT_LIMIT];
    if (entry->contents_at) return true;
    size_t size = HEADER_SIZE + entry->name_size;
    if (!read_at(zip, entry->header_at, header, size) || memcmp(header, "PK\3\4", 4) != 0)
        return damaged(entry, "its header is not where the directory says", error);
    if (little_endian(header + HEADER_NAME_SIZE, 2) != entry->name_size ||
        memcmp(header + HEADER_SIZE, entry->record + RECORD_SIZE, entry->name_size) != 0)
        return damaged(entry, "its header and the directory give it different names", error);
    if (!(header[HEADER_FLAGS] & CRC_FOLLOWS_CONTENTS) &&
        memcmp(header + HEADER_CRC, entry->record + RECORD_CRC, 4) != 0)
        return damaged(entry, "its header and the directory give it different checksums", error);
    entry->contents_at = entry->header_at + size + little_endian(header + HEADER_EXTRA_SIZE, 2);
    return true;
}

static bool inflate_contents(const Zip *zip, const ZipEntry *entry, FileData *data) {
    static uint8_t block[1 << 16];
    z_stream stream = {.next_out = (Bytef *)data->bytes, .avail_out = (uInt)data->size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    while (status == Z_OK) {
        stream.next_in = block;
        stream.avail_in = (uInt)SDL_min(entry->packed_size - stream.total_in, sizeof block);
        if (!read_at(zip, entry->contents_at + stream.total_in, block, stream.avail_in)) break;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && stream.avail_out == 0;
}

bool zip_read(const Zip *zip, ZipEntry *entry, size_t limit, FileData *data, Error *error) {
    const uint8_t *record = entry->record;
    uint64_t method = little_endian(record + RECORD_METHOD, 2);
    if (!zip_check_header(zip, entry, error)) return false;
    if (record[RECORD_FLAGS] & ENCRYPTED) return error_set(error, "'%s' is encrypted", entry->name);
    if (method != STORED && method != Z_DEFLATED)
        return error_set(error, "'%s' is neither stored nor deflated", entry->name);
    if (record[RECORD_SYSTEM] == MADE_ON_UNIX &&
        (little_endian(record + RECORD_MODE, 2) & UNIX_FILE_TYPE) == UNIX_LINK)
        return error_set(error, "'%s' is a link, not a file", entry->name);
    FileData whole;
    Error cause;
    if (!file_data_allocate(&whole, entry->size, limit, &cause))
        return error_set(error, "'%s' cannot be read: %s", entry->name, cause.message);
    bool complete = method == STORED ? entry->packed_size == entry->size &&
                                           read_at(zip, entry->contents_at, whole.bytes, whole.size)
                                     : inflate_contents(zip, entry, &whole);
    if (complete &&
        crc32_z(0, (const Bytef *)whole.bytes, whole.size) == little_endian(record + RECORD_CRC, 4)) {
        *data = whole;
        return true;
    }
    free(whole.bytes);
    return damaged(entry,
                   complete ? "its contents do not match their checksum" : "its contents cannot be unpacked",
                   error);
}
