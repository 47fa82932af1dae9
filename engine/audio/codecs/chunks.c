#include "audio/codecs/chunks.h"

#include "audio/codecs/id3.h"

enum { RIFF_CHUNK_HEADER = 8, RF64_DATA_LENGTH_AT = 28 };

/* No file that loads needs more than the low half of a 64-bit length, nor more of a name than four bytes. */
typedef struct Container {
    unsigned first, header, length_at, alignment;
    bool big_endian, counts_header;
} Container;

static Container container_of(ByteSpan file) {
    if (bytes_match(file, 0, "riff")) return (Container){40, 24, 16, 8, .counts_header = true};
    if (bytes_match(file, 0, "caff")) return (Container){8, 12, 8, 1, .big_endian = true};
    return (Container){12, RIFF_CHUNK_HEADER, 4, 2,
                       .big_endian = bytes_match(file, 0, "RIFX") || bytes_match(file, 0, "FORM")};
}

/* A file that was written to a pipe, or never closed, may also claim to hold nothing at all. Some
 * writers give the length of the whole file. */
static uint32_t data_length(ByteSpan file, uint32_t declared) {
    bool is_long = bytes_match(file, 0, "RF64");
    uint32_t length = is_long ? bytes_number(file, RF64_DATA_LENGTH_AT, 4, false) : declared;
    uint32_t whole =
        bytes_number(file, is_long ? RF64_DATA_LENGTH_AT - 8 : 4, 4, container_of(file).big_endian);
    if (length == file.size || length == file.size - RIFF_CHUNK_HEADER) return UNKNOWN_LENGTH;
    return length == 0 && whole + (uint64_t)RIFF_CHUNK_HEADER < file.size ? UNKNOWN_LENGTH : length;
}

Chunk chunks_find(ByteSpan file, const char *name) {
    Container form = container_of(file);
    for (uint64_t at = form.first; at + form.header <= file.size;) {
        uint32_t length = bytes_number(file, at + form.length_at, 4, form.big_endian);
        if (form.counts_header) length -= form.header;
        bool has_samples = bytes_match(file, at, "data") || bytes_match(file, at, "SSND");
        if (has_samples && form.header == RIFF_CHUNK_HEADER) length = data_length(file, length);
        ByteSpan body = bytes_part(file, at + form.header, length);
        if (bytes_match(file, at, name))
            return (Chunk){body, form.big_endian, body.size == length || length >= UNKNOWN_LENGTH};
        at += form.header + ((uint64_t)length + form.alignment - 1) / form.alignment * form.alignment;
    }
    return (Chunk){0};
}

void chunks_set_loop(Decoder *decoder, ByteSpan file, Tags tags) {
    id3_read(&tags, chunks_find(file, "id3 ").body, decoder->rate);
    id3_read(&tags, chunks_find(file, "ID3 ").body, decoder->rate);
    tags_set_loop(decoder, tags);
}
