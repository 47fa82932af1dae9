/* Most letters of Latin, Greek and Cyrillic are one glyph each, whose place depends only on its two
 * neighbours. An alphabet says which those are in a font, and remembers what HarfBuzz does with each pair. */
#pragma once

#include "assets/text/font.h"

/* Every character from here on needs the shaper. */
enum { ALPHABET_END = 0x460 };

typedef struct AlphabetLetter {
    int32_t advance; /* In the font's units. */
    uint16_t glyph;  /* 0 if it needs the shaper. */
    bool may_join;   /* Two of these side by side need the shaper. */
} AlphabetLetter;

typedef struct Alphabet {
    const Font *font;
    uint32_t script;
    Memo *pairs;
    AlphabetLetter letters[ALPHABET_END];
} Alphabet;

/* What a pair adds to its first glyph's advance, and to both the place and the advance of its second. */
typedef struct Kerning {
    int16_t first, second;
} Kerning;

enum { KERNING_NEEDS_SHAPER = INT16_MIN }; /* As `first`. */

/* For the script of the characters, which are below ALPHABET_END. It lasts as long as the font. NULL until
 * it has been asked for often enough to repay the work. */
Alphabet *alphabet_for(Font *font, const uint16_t *codes, size_t count);

Kerning alphabet_shape_pair(const Alphabet *alphabet, uint32_t first, uint32_t second);

/* Both characters have a glyph in the alphabet. */
static inline Kerning alphabet_kerning(Alphabet *alphabet, uint32_t first, uint32_t second) {
    union {
        size_t stored;
        Kerning kerning;
    } pair = {0};
    const MemoSlot *slot = memo_find(alphabet->pairs, first << 16 | second);
    if (slot) {
        pair.stored = slot->index;
    } else {
        pair.kerning = alphabet_shape_pair(alphabet, first, second);
        memo_add(alphabet->pairs, first << 16 | second)->index = pair.stored;
    }
    return pair.kerning;
}
