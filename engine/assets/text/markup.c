#include "assets/text/markup.h"

#include "assets/image.h"

#include <string.h>

enum { LONGEST_MARK = 512, LARGEST_SIZE = 4096, OBJECT_CHARACTER = 0xfffc };

static const char *const names[] = {"color", "tamano", "fuente", "imagen"};

/* Digits with perhaps a point; unlike strtod's, this form does not depend on the locale. */
static bool read_size(const char *value, double *size) {
    double number = 0, divisor = 0;
    for (; *value; value++) {
        if (*value == '.' && divisor == 0) {
            divisor = 1;
            continue;
        }
        if (*value < '0' || *value > '9' || number > 1e15 || divisor > 1e15) return false;
        number = number * 10 + (*value - '0');
        divisor *= 10;
    }
    *size = number / greater(divisor, 1);
    return *size > 0 && *size <= LARGEST_SIZE;
}

static void note_file(MarkedText *marked, uint64_t version) {
    marked->files = (marked->files ^ version) * 0x100000001b3U + marked->characters.codes.count + 1;
}

static bool open_mark(MarkedText *marked, Span *span, MarkKind kind, const char *value) {
    if (kind != MARK_IMAGE) span->opened[kind] = (uint32_t)marked->spans.count;
    if (kind == MARK_COLOR) return color_parse(value, strlen(value), &span->color);
    if (kind == MARK_SIZE) return read_size(value, &span->size);
    if (kind == MARK_FONT) {
        span->font = font_get(value, &(Error){0});
        if (span->font) note_file(marked, span->font->id);
        return span->font;
    }
    span->image = image_get(value, &(Error){0});
    if (span->image) note_file(marked, span->image->revision);
    return span->image;
}

static bool close_mark(const MarkedText *marked, Span *span, MarkKind kind) {
    if (kind == MARK_IMAGE || !span->opened[kind]) return false;
    const Span *before = &marked->spans.items[span->opened[kind] - 1];
    span->opened[kind] = before->opened[kind];
    if (kind == MARK_COLOR) span->color = before->color;
    if (kind == MARK_SIZE) span->size = before->size;
    if (kind == MARK_FONT) span->font = before->font;
    return true;
}

/* `mark` is what lies between the brackets. */
static bool apply_mark(MarkedText *marked, const char *mark, size_t offset) {
    Span span = marked->spans.items[marked->spans.count - 1];
    span.first = (uint32_t)marked->characters.codes.count;
    const char *equals = strchr(mark, '=');
    bool is_valid = false;
    for (MarkKind kind = 0; kind < COUNT_OF(names); kind++) {
        size_t length = strlen(names[kind]);
        if (mark[0] == '/' && strcmp(mark + 1, names[kind]) == 0) is_valid = close_mark(marked, &span, kind);
        if (equals && strncmp(mark, names[kind], length) == 0 && equals == mark + length)
            is_valid = open_mark(marked, &span, kind, equals + 1);
    }
    if (!is_valid) return false;
    *array_push(&marked->spans) = span;
    if (!span.image) return true;
    characters_add(&marked->characters, OBJECT_CHARACTER, offset);
    span.first++;
    span.image = NULL;
    *array_push(&marked->spans) = span;
    return true;
}

/* Reads what begins with the bracket at `offset`, and returns the offset after it. */
static size_t read_bracket(MarkedText *marked, const Text *text, size_t offset) {
    char mark[LONGEST_MARK];
    size_t length = 0, next = offset + 1;
    for (; next < text->length && length + 1 < sizeof mark && !strchr("[]", text->bytes[next]); next++)
        mark[length++] = text->bytes[next];
    mark[length] = '\0';
    int stop = next < text->length ? text->bytes[next] : 0;
    if (stop == ']' && apply_mark(marked, mark, offset)) return next + 1;
    characters_add(&marked->characters, '[', offset);
    return offset + (stop == '[' && length == 0 ? 2 : 1);
}

void markup_read(MarkedText *marked, const Text *text) {
    marked->characters.codes.count = marked->characters.offsets.count = marked->spans.count = 0;
    marked->files = 0;
    *array_push(&marked->spans) = (Span){.size = text->size};
    for (size_t offset = 0; offset < text->length;) {
        const char *bracket =
            text->is_marked ? memchr(text->bytes + offset, '[', text->length - offset) : NULL;
        size_t end = bracket ? (size_t)(bracket - text->bytes) : text->length;
        characters_decode(&marked->characters, text->bytes, offset, end);
        offset = bracket ? read_bracket(marked, text, end) : end;
    }
}

bool markup_may_follow_bracket(const char *bytes, size_t length) {
    if (length == 0) return false;
    for (MarkKind kind = 0; kind < COUNT_OF(names); kind++) {
        size_t name = strlen(names[kind]);
        if (length <= name ? memcmp(bytes, names[kind], length) == 0
                           : memcmp(bytes, names[kind], name) == 0 && bytes[name] == '=')
            return true;
    }
    return bytes[0] == '[' || bytes[0] == '/';
}
