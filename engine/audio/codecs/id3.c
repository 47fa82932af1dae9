#include "audio/codecs/id3.h"

enum { HEADER = 10, FOOTER = 10, VERSION_AT = 3, FLAGS_AT = 5, HAS_FOOTER = 0x10, IS_EXTENDED = 0x40 };

/* Four bytes of seven bits each. */
static uint32_t safe_number(ByteSpan bytes, uint64_t at) {
    uint32_t number = 0;
    for (unsigned i = 0; i < 4; i++) number = number << 7 | (bytes_at(bytes, at + i) & 0x7f);
    return number;
}

/* Empty if none starts there. */
static ByteSpan tag_at(ByteSpan file, size_t at) {
    if (!bytes_match(file, at, "ID3")) return (ByteSpan){0};
    unsigned footer = bytes_at(file, at + FLAGS_AT) & HAS_FOOTER ? FOOTER : 0;
    return bytes_part(file, at, HEADER + safe_number(file, at + 6) + footer);
}

size_t id3_skip(ByteSpan file, size_t at) {
    for (size_t size = 0; (size = tag_at(file, at).size);) at += size;
    return at;
}

/* A name, a NUL and a value. Only ASCII matters, so UTF-16 of either order is read by adding up its two
 * bytes. */
static void read_text(Tags *tags, ByteSpan text, unsigned encoding, unsigned rate) {
    enum { UTF16 = 1, UTF16_BE = 2, LONGEST = 160 };
    uint8_t comment[LONGEST];
    size_t size = 0, width = encoding == UTF16 || encoding == UTF16_BE ? 2 : 1;
    bool in_value = false;
    for (size_t at = 0; at < text.size && size < LONGEST; at += width) {
        unsigned letter = bytes_at(text, at) + (width == 2 ? bytes_at(text, at + 1) : 0);
        if (letter == 0 && in_value) break;
        if (letter == 0) letter = '=', in_value = true;
        if (letter < 0x80) comment[size++] = (uint8_t)letter;
    }
    tags_read_comment(tags, (ByteSpan){comment, size}, rate);
}

/* Version 2 has shorter headers than 3, and version 4 counts sizes as the tag's own header does. */
static void read_frames(Tags *tags, ByteSpan tag, unsigned rate) {
    enum { LANGUAGE_SIZE = 3 };
    unsigned version = bytes_at(tag, VERSION_AT), header = version == 2 ? 6 : 10;
    uint64_t at = HEADER;
    if (version > 2 && bytes_at(tag, FLAGS_AT) & IS_EXTENDED)
        at += version == 3 ? 4 + (uint64_t)bytes_number(tag, at, 4, true) : safe_number(tag, at);
    while (bytes_at(tag, at) != 0) {
        uint32_t size = version == 2   ? bytes_number(tag, at + 3, 3, true)
                        : version == 3 ? bytes_number(tag, at + 4, 4, true)
                                       : safe_number(tag, at + 4);
        ByteSpan body = bytes_part(tag, at + header, size);
        bool is_comment = bytes_match(tag, at, version == 2 ? "COM" : "COMM");
        if (is_comment || bytes_match(tag, at, "TXX"))
            read_text(tags, bytes_from(body, is_comment ? 1 + LANGUAGE_SIZE : 1), bytes_at(body, 0), rate);
        at += header + (uint64_t)size;
    }
}

void id3_read(Tags *tags, ByteSpan file, unsigned rate) {
    for (ByteSpan tag; (tag = tag_at(file, 0)).size; file = bytes_from(file, tag.size))
        read_frames(tags, tag, rate);
}
