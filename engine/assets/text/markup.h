/* Reads a text into characters and their looks. In a marked text, [color=], [tamano=] and [fuente=] last
 * until [/color], [/tamano] and [/fuente]; [imagen=] is one character; and [[ is a bracket. What is no such
 * mark, or has a bad value or a file that does not load, is text. */
#pragma once

#include "assets/text/characters.h"
#include "assets/text/text.h"

typedef enum MarkKind { MARK_COLOR, MARK_SIZE, MARK_FONT, MARK_IMAGE } MarkKind;

/* The look of the characters from `first` to that of the next span. */
typedef struct Span {
    uint32_t first;
    double size;
    Color color;
    Font *font;          /* Tried before the text's own, or NULL. */
    const Bitmap *image; /* What its one character shows, or NULL. */
    /* For each kind, the span that opened the mark that is in force, or 0 for none. */
    uint32_t opened[MARK_IMAGE];
} Span;

typedef struct MarkedText {
    Characters characters;
    ARRAY(Span) spans; /* At least one. */
    uint64_t files;    /* Changes with the contents of the files that it names. */
} MarkedText;

/* Replaces what `marked` holds. Its fonts and images are not held, so they last until the cache is trimmed.
 */
void markup_read(MarkedText *marked, const Text *text);

/* Whether a bracket just before these bytes could begin a mark with them, or take a bracket of theirs. */
bool markup_may_follow_bracket(const char *bytes, size_t length);
