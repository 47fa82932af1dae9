/* The Ogg container. Its decoders pass over a page that is missing or fails its checksum, so the pages are
 * checked here first. What follows the last page, such as a tag, is ignored. */
#include "audio/codecs/codecs.h"
#include "audio/codecs/ogg_pages.h"

#include <ogg/ogg.h>

static DecoderOpener *opener_of(ByteSpan first_packet) {
    if (bytes_match(first_packet, 0, "\1vorbis")) return vorbis_open;
    if (bytes_match(first_packet, 0, "OpusHead")) return opus_open;
    return bytes_match(first_packet, 0, "\177FLAC") ? ogg_flac_open : NULL;
}

Decoder *ogg_open(ByteSpan file, Error *error) {
    DecoderOpener *open = NULL;
    ogg_page last = {0};
    size_t at = 0;
    while (bytes_match(file, at, "OggS")) {
        size_t header_size = ogg_header_size(file, at), body_size = ogg_body_size(file, at);
        if (header_size + body_size > file.size - at) return refuse_as_cut_short(error);
        unsigned char *start = (unsigned char *)file.start + at, header[OGG_PAGE_HEADER + UINT8_MAX];
        ogg_page page = {memcpy(header, start, header_size), (long)header_size, start + header_size,
                         (long)body_size};
        ogg_page_checksum_set(&page);
        bool follows_gap = last.header && !ogg_page_bos(&page) &&
                           ogg_page_serialno(&page) == ogg_page_serialno(&last) &&
                           (uint32_t)ogg_page_pageno(&page) != (uint32_t)ogg_page_pageno(&last) + 1;
        if (memcmp(header, start, header_size) != 0 || follows_gap) return refuse_as_damaged(at, error);
        if (!open && ogg_page_bos(&page)) open = opener_of((ByteSpan){page.body, body_size});
        last.header = start;
        at += header_size + body_size;
    }
    if (!last.header || !ogg_page_eos(&last))
        return at + OGG_PAGE_HEADER > file.size ? refuse_as_cut_short(error) : refuse_as_damaged(at, error);
    if (!open) return refuse_as_undecodable("it holds no Vorbis, Opus or FLAC", error);
    return open(bytes_part(file, 0, at), error);
}
