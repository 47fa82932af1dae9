/* Reading a file's bytes where its own numbers say to. All that lies past the end reads as 0. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct ByteSpan {
    const uint8_t *start;
    size_t size;
} ByteSpan;

/* As much of that range as there is. */
static inline ByteSpan bytes_part(ByteSpan bytes, uint64_t at, uint64_t size) {
    if (at >= bytes.size) return (ByteSpan){bytes.start, 0};
    return (ByteSpan){bytes.start + at, (size_t)(size < bytes.size - at ? size : bytes.size - at)};
}

static inline ByteSpan bytes_from(ByteSpan bytes, uint64_t at) {
    return bytes_part(bytes, at, bytes.size);
}

static inline uint32_t bytes_at(ByteSpan bytes, uint64_t at) {
    return at < bytes.size ? bytes.start[at] : 0;
}

/* An unsigned number of 1 to 4 bytes. */
static inline uint32_t bytes_number(ByteSpan bytes, uint64_t at, unsigned size, bool big_endian) {
    uint32_t number = 0;
    for (unsigned i = 0; i < size; i++)
        number = number << 8 | bytes_at(bytes, at + (big_endian ? i : size - 1 - i));
    return number;
}

static inline bool bytes_match(ByteSpan bytes, uint64_t at, const char *text) {
    ByteSpan part = bytes_part(bytes, at, strlen(text));
    return part.size == strlen(text) && memcmp(part.start, text, part.size) == 0;
}
