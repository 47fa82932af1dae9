#include "assets/text/plain.h"

#include "assets/text/alphabet.h"

#include <SheenBidi/SBCodepoint.h>

enum { LONGEST = 256 };

static uint16_t codes[LONGEST];
static Letter letters[LONGEST + 1];
static PlacedGlyph glyphs[LONGEST];
static TextLine lines[2];
static TextLayout layout = {.line_count = 1, .lines = lines, .letters = letters, .glyphs = glyphs};

/* Fills in `codes` and the letters' offsets. Returns their count, or 0 if one is in no alphabet. */
static uint32_t decode(const Text *text) {
    const SBUInt8 *bytes = (const SBUInt8 *)text->bytes;
    uint32_t count = 0;
    for (SBUInteger next = 0; next < text->length; count++) {
        letters[count].offset = (uint32_t)next;
        uint32_t code =
            bytes[next] < 0x80 ? bytes[next++] : SBCodepointDecodeNextFromUTF8(bytes, text->length, &next);
        if (code >= ALPHABET_END || (code == '[' && text->is_marked)) return 0;
        codes[count] = (uint16_t)code;
    }
    return count;
}

/* Fills in the letters and glyphs, and the empty letter after them. False if they need the shaper. */
static bool place(const Text *text, Alphabet *alphabet, uint32_t count) {
    Font *font = text->fonts.items[0];
    double unit = font->unit * text->size, left = 0;
    int64_t along = 0;
    Kerning before = {0};
    if (!alphabet->letters[codes[0]].glyph) return false;
    for (uint32_t i = 0; i < count; i++) {
        Kerning after = {0};
        if (i + 1 < count) {
            if (!alphabet->letters[codes[i + 1]].glyph) return false;
            after = alphabet_kerning(alphabet, codes[i], codes[i + 1]);
            if (after.first == KERNING_NEEDS_SHAPER) return false;
        }
        const AlphabetLetter *letter = &alphabet->letters[codes[i]];
        glyphs[i] = (PlacedGlyph){.font = font,
                                  .x = (float)((double)(along + before.second) * unit),
                                  .size = (float)text->size,
                                  .letter = i,
                                  .letters = 1,
                                  .id = letter->glyph,
                                  .is_digit = codes[i] >= '0' && codes[i] <= '9'};
        along += (int64_t)letter->advance + before.second + after.first;
        double right = (double)along * unit;
        letters[i] = (Letter){lesser(left, right), greater(left, right), letters[i].offset, i, 0};
        left = right;
        before = after;
    }
    letters[count] = (Letter){left, left, (uint32_t)text->length, count, 0};
    return true;
}

const TextLayout *plain_lay_out(const Text *text) {
    uint32_t count = text->length <= LONGEST ? decode(text) : 0;
    Font *font = text->fonts.items[0];
    Alphabet *alphabet = count ? alphabet_for(font, codes, count) : NULL;
    if (!alphabet || !place(text, alphabet, count)) return NULL;
    double width = letters[count].left, ascent = font->ascent * text->size;
    if (text->wrap > 0 && (width > text->wrap || codes[count - 1] == ' ')) return NULL;
    lines[0] = (TextLine){.baseline = ascent,
                          .bottom = ascent + (font->line_height - font->ascent) * text->size,
                          .width = width};
    lines[1] = (TextLine){.first_letter = count + 1, .first_glyph = count};
    layout.size = (Vector){greater(0, width), greater(0, lines[0].bottom)};
    layout.largest_size = greater(0, glyphs[0].size);
    layout.letter_count = count + 1;
    layout.glyph_count = count;
    return &layout;
}
