#include "assets/text/characters.h"

#include <SheenBidi/SBCodepoint.h>
#include <graphemebreak.h>
#include <hb.h>
#include <linebreak.h>
#include <wordbreak.h>

enum { ZERO_WIDTH_SPACE = 0x200b };

void characters_decode(Characters *characters, const char *bytes, size_t from, size_t to) {
    for (SBUInteger next = from; next < to;) {
        size_t offset = next;
        characters_add(characters, SBCodepointDecodeNextFromUTF8((const SBUInt8 *)bytes, to, &next), offset);
    }
}

/* The character's place in the block of Thai, or in that of Lao, which is laid out alike; or else 0. */
static uint32_t thai_index(uint32_t code) {
    return code >> 8 == 0x0e ? code & 0x7f : 0;
}

/* Thai and Lao have no spaces, and to find their words takes a dictionary. But a syllable always begins at a
 * vowel that is written before its consonant, and ends at the vowels a and am and at the signs of repetition
 * and abbreviation, unless a silenced consonant follows. */
static bool ends_thai_syllable(const uint32_t *codes, size_t count) {
    enum { LAST_CONSONANT = 0x2e, ABBREVIATION, A, AM = 0x33, FIRST_LEADING = 0x40, LAST_LEADING = 0x44 };
    enum { REPETITION = 0x46, SILENCER = 0x4c };
    uint32_t last = thai_index(codes[0]), next = count > 1 ? thai_index(codes[1]) : 0;
    if (!last || !next || (last >= FIRST_LEADING && last <= LAST_LEADING)) return false;
    if (next >= FIRST_LEADING && next <= LAST_LEADING) return true;
    return (last == A || last == AM || last == REPETITION || last == ABBREVIATION) &&
           next <= LAST_CONSONANT && !(count > 2 && thai_index(codes[2]) == SILENCER);
}

/* A text that marks its words with U+200B is broken only at those. */
static void add_thai_breaks(const uint32_t *codes, size_t count, uint8_t *boundaries) {
    for (size_t i = 0; i < count; i++)
        if (codes[i] == ZERO_WIDTH_SPACE) return;
    for (size_t i = 0; i < count; i++)
        if (ends_thai_syllable(codes + i, count - i)) boundaries[i] |= MAY_END_LINE;
}

const uint8_t *characters_divide(const Characters *characters, unsigned wanted) {
    static ARRAY(uint8_t) boundaries;
    static ARRAY(char) answers;
    const uint32_t *codes = characters->codes.items;
    size_t count = characters->codes.count;
    if (count == 0) return NULL;
    array_resize(&boundaries, count);
    array_resize(&answers, count);
    uint8_t *after = boundaries.items;
    set_graphemebreaks_utf32(codes, count, NULL, answers.items);
    for (size_t i = 0; i < count; i++) after[i] = answers.items[i] == GRAPHEMEBREAK_BREAK ? ENDS_LETTER : 0;
    after[count - 1] = ENDS_LETTER;
    /* By the strict rules, no line begins with a small kana or a mark of length. */
    set_linebreaks_utf32(codes, count, "und-strict", answers.items);
    for (size_t i = 0; i < count; i++) {
        if (answers.items[i] == LINEBREAK_MUSTBREAK) after[i] |= ENDS_PARAGRAPH | ENDS_LETTER;
        if (answers.items[i] == LINEBREAK_ALLOWBREAK) after[i] |= wanted & MAY_END_LINE;
    }
    if (wanted & MAY_END_LINE) add_thai_breaks(codes, count, after);
    if (!(wanted & ENDS_WORD)) return after;
    set_wordbreaks_utf32(codes, count, NULL, answers.items);
    for (size_t i = 0; i < count; i++)
        if (answers.items[i] == WORDBREAK_BREAK && after[i] & ENDS_LETTER) after[i] |= ENDS_WORD;
    return after;
}

static hb_unicode_general_category_t category_of(uint32_t code) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
}

bool character_is_invisible(uint32_t code) {
    if (code < 0xad) return false;
    bool is_variation_selector = code >> 4 == 0xfe0 || code >> 8 == 0xe01;
    bool is_arabic_sign = code >> 4 == 0x60 || code == 0x6dd; /* These are of the same category, and show. */
    return is_variation_selector ||
           (category_of(code) == HB_UNICODE_GENERAL_CATEGORY_FORMAT && !is_arabic_sign);
}

bool character_is_of_word(uint32_t code) {
    hb_unicode_general_category_t category = category_of(code);
    return (category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
            category <= HB_UNICODE_GENERAL_CATEGORY_CONNECT_PUNCTUATION) ||
           category == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL;
}
