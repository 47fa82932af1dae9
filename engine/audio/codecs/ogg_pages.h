/* The layout of the Ogg page that starts at `at`. */
#pragma once

#include "base/bytes.h"

/* Without its table of segments. */
enum { OGG_PAGE_HEADER = 27 };

static inline size_t ogg_header_size(ByteSpan file, size_t at) {
    return OGG_PAGE_HEADER + bytes_at(file, at + OGG_PAGE_HEADER - 1);
}

static inline size_t ogg_body_size(ByteSpan file, size_t at) {
    size_t size = 0, header_size = ogg_header_size(file, at);
    for (size_t i = OGG_PAGE_HEADER; i < header_size; i++) size += bytes_at(file, at + i);
    return size;
}

/* As much as there is of it. */
static inline ByteSpan ogg_body(ByteSpan file, size_t at) {
    return bytes_part(file, at + ogg_header_size(file, at), ogg_body_size(file, at));
}
