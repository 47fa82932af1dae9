#include "assets/tile_data.h"

#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

static bool check_count(size_t found, size_t count, Error *error) {
    if (found > count) return error_set(error, "the data hold more than the %zu cells of its size", count);
    if (found < count) return error_set(error, "the data hold %zu cells, but its size is %zu", found, count);
    return true;
}

static const char *skip_spaces(const char *text, const char *end) {
    while (text < end && is_space(*text)) text++;
    return text;
}

static bool decode_csv(const char *text, const char *end, uint32_t *cells, size_t count, Error *error) {
    size_t found = 0;
    for (text = skip_spaces(text, end); text < end; found++) {
        const char *start = text;
        uint64_t number = 0;
        while (text < end && *text >= '0' && *text <= '9' && number <= UINT32_MAX)
            number = number * 10 + (uint64_t)(*text++ - '0');
        bool is_number = text > start && number <= UINT32_MAX;
        text = skip_spaces(text, end);
        if (!is_number || (text < end && *text++ != ','))
            return error_set(error, "cell %zu of the data is not a tile's number followed by a comma",
                             found + 1);
        if (found == count) return check_count(found + 1, count, error);
        cells[found] = (uint32_t)number;
        text = skip_spaces(text, end);
    }
    return check_count(found, count, error);
}

typedef struct Bytes {
    unsigned char *items;
    size_t size;
} Bytes;

/* `bytes` has room for three quarters of the text. */
static bool decode_base64(const char *text, size_t length, Bytes *bytes, Error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    signed char values[256];
    memset(values, -1, sizeof values);
    for (int i = 0; i < 64; i++) values[(unsigned char)digits[i]] = (signed char)i;
    unsigned char *out = bytes->items;
    uint32_t bits = 0;
    int held = 0;
    for (size_t i = 0; i < length; i++) {
        signed char value = values[(unsigned char)text[i]];
        if (value < 0 && (is_space(text[i]) || text[i] == '=')) continue;
        if (value < 0) return error_set(error, "byte %zu of the data is not base64", i + 1);
        bits = bits << 6 | (uint32_t)value;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        *out++ = (unsigned char)(bits >> held);
    }
    bytes->size = (size_t)(out - bytes->items);
    return true;
}

/* These three set `out->size` to what they unpacked, or to more than its room if that was too small. */

static bool unpack_plain(Bytes in, Bytes *out) {
    memcpy(out->items, in.items, in.size < out->size ? in.size : out->size);
    out->size = in.size;
    return true;
}

static bool unpack_deflate(Bytes in, Bytes *out, Error *error) {
    enum { EITHER_HEADER = 32 };
    z_stream stream = {
        .next_in = in.items, .avail_in = (uInt)in.size, .next_out = out->items, .avail_out = (uInt)out->size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK) return error_set(error, "out of memory");
    int status = inflate(&stream, Z_FINISH);
    bool overflowed = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    bool sound =
        status == Z_STREAM_END || overflowed ||
        error_set(error, "the compressed data are damaged: %s", stream.msg ? stream.msg : "they end early");
    out->size = stream.total_out + overflowed;
    inflateEnd(&stream);
    return sound;
}

static bool unpack_zstd(Bytes in, Bytes *out, Error *error) {
    size_t result = ZSTD_decompress(out->items, out->size, in.items, in.size);
    bool overflowed = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
    out->size = overflowed ? out->size + 1 : result;
    return overflowed || !ZSTD_isError(result) ||
           error_set(error, "the compressed data are damaged: %s", ZSTD_getErrorName(result));
}

static bool unpack(Bytes in, TileEncoding encoding, uint32_t *cells, size_t count, Error *error) {
    Bytes out = {(unsigned char *)cells, count * 4};
    bool unpacked = encoding == TILE_DATA_BASE64 ? unpack_plain(in, &out)
                    : encoding == TILE_DATA_ZSTD ? unpack_zstd(in, &out, error)
                                                 : unpack_deflate(in, &out, error);
    if (!unpacked || !check_count(out.size > count * 4 ? count + 1 : out.size / 4, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *byte = out.items + i * 4;
        cells[i] = byte[0] | (uint32_t)byte[1] << 8 | (uint32_t)byte[2] << 16 | (uint32_t)byte[3] << 24;
    }
    return true;
}

bool tile_data_decode(const char *text, size_t length, TileEncoding encoding, uint32_t *cells, size_t count,
                      Error *error) {
    if (encoding == TILE_DATA_CSV) return decode_csv(text, text + length, cells, count, error);
    Bytes bytes = {malloc(length / 4 * 3 + 3), 0};
    if (!bytes.items) return error_set(error, "out of memory");
    bool decoded = decode_base64(text, length, &bytes, error) && unpack(bytes, encoding, cells, count, error);
    free(bytes.items);
    return decoded;
}
