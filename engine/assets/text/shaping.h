/* Gives each letter of a text its font and script, and shapes stretches of letters with HarfBuzz. */
#pragma once

#include "assets/text/markup.h"

typedef enum LetterKind {
    LETTER_SHAPED,
    LETTER_BLANK, /* A control character, which takes no room. */
    LETTER_TAB,
    LETTER_IMAGE,
} LetterKind;

/* What is known of a letter only while it is being laid out. */
typedef struct LetterSource {
    const Span *span;
    Font *font;
    uint32_t first_character, script;
    double advance; /* In its unbroken paragraph, if that is to be broken. */
    uint8_t kind;
    uint8_t boundaries; /* After it. */
    bool is_invisible;
    bool is_space; /* Or else something that shows nothing: at a wrap it lies outside its line. */
} LetterSource;

/* `sources` and `letters` go together, and each ends with an empty letter. */
typedef struct Shaping {
    const Text *text;
    MarkedText *marked;
    ARRAY(LetterSource) sources;
    ARRAY(Letter) letters;
    ARRAY(PlacedGlyph) glyphs;
} Shaping;

/* Finds the letters, all at level 0, and empties `glyphs`. */
void shaping_begin(Shaping *shaping, const Text *text, MarkedText *marked);

/* Makes a letter of one character into another. */
void shaping_replace(Shaping *shaping, size_t letter, uint32_t code);

/* Places letters that run one way, from the left at `pen`, and adds their glyphs. Returns the pen after them.
 */
double shaping_place(Shaping *shaping, size_t first, size_t end, uint8_t level, double pen);
