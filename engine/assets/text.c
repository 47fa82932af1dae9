#include "assets/text.h"

#include <math.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, SPACES_IN_A_TAB = 4 };

static uint32_t take_character(const char **next, const char *end) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*(*next)++;
    if (lead < 0x80) return lead;
    if (lead < 0xc0 || lead > 0xf4) return REPLACEMENT_CHARACTER;
    int followers = 1 + (lead >= 0xe0) + (lead >= 0xf0);
    uint32_t character = lead & 0x3fU >> followers;
    for (int i = 0; i < followers; i++) {
        if (*next == end || (**next & 0xc0) != 0x80) return REPLACEMENT_CHARACTER;
        character = character << 6 | (*(*next)++ & 0x3f);
    }
    bool valid = character >= smallest[followers] && character <= 0x10ffff && character >> 11 != 0xd800 >> 11;
    return valid ? character : REPLACEMENT_CHARACTER;
}

/* Controls, the soft hyphen, zero-width marks, variation selectors and the byte order mark. */
static bool is_invisible(uint32_t character) {
    if (character < 0xa0) return character < ' ' || character >= 0x7f;
    return character == 0xad || (character >= 0x200b && character <= 0x200f) || character >> 4 == 0xfe0 ||
           character == 0xfeff;
}

void pen_advance(Pen *pen, const Text *text) {
    uint32_t before = pen->character, character = take_character(&pen->next, text->end);
    pen->character = is_invisible(character) ? 0 : character;
    pen->start = pen->end;
    if (pen->character) {
        if (before) pen->start += font_kerning(text->font, before, character);
        pen->end = pen->start + font_advance(text->font, character);
    } else if (character == '\t') {
        double stop = SPACES_IN_A_TAB * font_advance(text->font, ' ');
        if (stop > 0) pen->end = (floor(pen->end / stop + 1e-9) + 1) * stop;
    }
}

static bool is_cjk(uint32_t character) {
    return (character >= 0x2e80 && character <= 0x9fff) || (character >= 0xff00 && character <= 0xffef);
}

static bool may_break_between(uint32_t before, uint32_t after) {
    bool closes = after == 0x3001 || after == 0x3002 || after == 0xff01 || after == 0xff0c || after == 0xff1f;
    if (before == '-') return after > '9';
    return (is_cjk(before) || is_cjk(after)) && !closes;
}

bool text_take_line(Text *text, TextLine *line) {
    if (!text->next) return false;
    /* The slack lets text fit the very width that it was measured at. */
    double limit = text->wrap > 0 ? text->wrap * (1 + 1e-9) : INFINITY;
    Pen pen = {.next = text->next};
    TextLine inked = {pen.next, pen.next, 0}, at_break = inked; /* Both leave out trailing spaces. */
    const char *after_break = NULL;
    while (pen.next < text->end && *pen.next != '\n') {
        const char *at = pen.next;
        uint32_t before = pen.character;
        pen_advance(&pen, text);
        if (*at == ' ' || *at == '\t' || text->wrap <= 0) continue;
        if (inked.end > inked.start && (inked.end < at || may_break_between(before, pen.character))) {
            at_break = inked;
            after_break = at;
        }
        if (pen.end * text->size > limit && pen.end > pen.start && inked.end > inked.start) {
            *line = after_break ? at_break : inked;
            text->next = after_break ? after_break : at;
            return true;
        }
        inked = (TextLine){inked.start, pen.next, pen.end * text->size};
    }
    *line = text->wrap > 0 ? inked : (TextLine){inked.start, pen.next, pen.end * text->size};
    text->next = pen.next < text->end ? pen.next + 1 : NULL;
    return true;
}

Vector text_measure(Text text) {
    Vector size = {0, 0};
    for (TextLine line; text_take_line(&text, &line);)
        size = (Vector){greater(size.x, line.width), size.y + text.font->line_height * text.size};
    return size;
}
