#include "assets/text/lines.h"

#include "assets/text/shaping.h"
#include "base/memory.h"

#include <SheenBidi/SheenBidi.h>
#include <math.h>

enum { SOFT_HYPHEN = 0xad, FIRST_RIGHT_TO_LEFT = 0x590 };

typedef struct Paragraph {
    size_t first, end; /* Its letters. The last is a line feed, or the empty one. */
    SBAlgorithmRef algorithm;
    SBParagraphRef levels; /* NULL if it all runs left to right. */
    uint8_t level;
} Paragraph;

static Shaping shaping;
static ARRAY(TextLine) lines;
static double next_top;

static uint32_t *characters_of(size_t letter) {
    return shaping.marked->characters.codes.items + shaping.sources.items[letter].first_character;
}

static size_t characters_between(size_t first, size_t end) {
    return shaping.sources.items[end].first_character - shaping.sources.items[first].first_character;
}

static void find_levels(Paragraph *paragraph) {
    size_t count = characters_between(paragraph->first, paragraph->end - 1);
    if (count == 0) return;
    uint32_t *codes = characters_of(paragraph->first);
    bool may_turn = false;
    for (size_t i = 0; i < count; i++) {
        may_turn |= codes[i] >= FIRST_RIGHT_TO_LEFT;
        /* These controls would end the algorithm's paragraph, though they end no line. */
        if (codes[i] >= 0x1c && codes[i] <= 0x1e) codes[i] = 1;
    }
    if (!may_turn) return;
    paragraph->algorithm = SBAlgorithmCreate(&(SBCodepointSequence){SBStringEncodingUTF32, codes, count});
    if (!paragraph->algorithm) memory_exhausted();
    paragraph->levels = SBAlgorithmCreateParagraph(paragraph->algorithm, 0, count, SBLevelDefaultLTR);
    if (!paragraph->levels) memory_exhausted();
    paragraph->level = SBParagraphGetBaseLevel(paragraph->levels);
}

/* Of the letters from `first` to `end`, the first that begins at or after that character of the paragraph. */
static size_t letter_at(const Paragraph *paragraph, size_t first, size_t end, size_t character) {
    while (first < end) {
        size_t middle = (first + end) / 2;
        if (characters_between(paragraph->first, middle) < character)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Returns their width. */
static double place_in_order(const Paragraph *paragraph, size_t first, size_t end) {
    if (!paragraph->levels || first == end) return shaping_place(&shaping, first, end, 0, 0);
    SBLineRef line = SBParagraphCreateLine(paragraph->levels, characters_between(paragraph->first, first),
                                           characters_between(first, end));
    if (!line) memory_exhausted();
    double pen = 0;
    const SBRun *runs = SBLineGetRunsPtr(line);
    for (const SBRun *run = runs; run < runs + SBLineGetRunCount(line); run++)
        pen = shaping_place(&shaping, letter_at(paragraph, first, end, run->offset),
                            letter_at(paragraph, first, end, run->offset + run->length), run->level, pen);
    SBLineRelease(line);
    return pen;
}

/* Places letters beyond the end of a line of that width, where they show nothing. */
static void hang(const Paragraph *paragraph, size_t first, size_t end, double width) {
    size_t glyph_count = shaping.glyphs.count;
    shaping_place(&shaping, first, end, 0, width);
    shaping.glyphs.count = glyph_count;
    for (Letter *letter = shaping.letters.items + first; paragraph->level && first < end; first++, letter++) {
        double left = width - letter->right;
        letter->right = width - letter->left;
        letter->left = left;
        letter->level = paragraph->level;
    }
}

/* A line is as high as its marks' first fonts, or else the text's: a letter from a fallback changes nothing.
 */
static void add_line(const Paragraph *paragraph, size_t first, size_t end, size_t first_glyph, double width) {
    double ascent = -INFINITY, descent = -INFINITY;
    const Span *span = NULL;
    for (size_t i = first; i < end && (i == first || i + 1 < paragraph->end); i++) {
        if (span == shaping.sources.items[i].span) continue;
        span = shaping.sources.items[i].span;
        const Font *font = span->font ? span->font : shaping.text->fonts.items[0];
        ascent = greater(ascent, font->ascent * span->size);
        descent = greater(descent, (font->line_height - font->ascent) * span->size);
    }
    double top = next_top;
    next_top += (ascent + descent) * shaping.text->spacing;
    *array_push(&lines) = (TextLine){top,
                                     top + ascent,
                                     top + ascent + descent,
                                     width,
                                     (uint32_t)first,
                                     (uint32_t)first_glyph,
                                     paragraph->level};
}

/* Adds the letters as a line, unless that would be wider than `limit`. Those from `ink_end` on hang. */
static bool try_line(const Paragraph *paragraph, size_t first, size_t ink_end, size_t end, double limit) {
    size_t first_glyph = shaping.glyphs.count;
    bool hyphenates = end < paragraph->end && *characters_of(end - 1) == SOFT_HYPHEN && ink_end == end - 1;
    if (hyphenates) shaping_replace(&shaping, ink_end++, '-');
    double width = place_in_order(paragraph, first, ink_end);
    if (hyphenates) shaping_replace(&shaping, end - 1, SOFT_HYPHEN);
    if (width > limit) {
        shaping.glyphs.count = first_glyph;
        return false;
    }
    hang(paragraph, ink_end, end, width);
    add_line(paragraph, first, end, first_glyph, width);
    return true;
}

static size_t before_spaces(size_t first, size_t end) {
    while (end > first && shaping.sources.items[end - 1].is_space) end--;
    return end;
}

static size_t after_spaces(size_t first, size_t end) {
    while (first < end && shaping.sources.items[first].is_space) first++;
    return first;
}

/* The first letter that would pass the limit, going by the unbroken paragraph's advances; or its end. */
static size_t find_overflow(const Paragraph *paragraph, size_t first, double limit) {
    double width = 0;
    for (; first < paragraph->end; first++) {
        width += shaping.sources.items[first].advance;
        if (width > limit && !shaping.sources.items[first].is_space) break;
    }
    return first;
}

/* The last place from `least` to `most` where a line may end. With none, a word is divided at `most`. */
static size_t find_break(const Paragraph *paragraph, size_t least, size_t most) {
    most = after_spaces(most, paragraph->end);
    for (size_t end = most; end >= least && most < paragraph->end; end--)
        if (shaping.sources.items[end - 1].boundaries & MAY_END_LINE) return end;
    return most;
}

/* Adds a line with at least an indent or one letter that shows, and returns its end. Shaped alone, a line may
 * come out wider than it was within its paragraph, and then an earlier break is tried. */
static size_t add_wrapped_line(const Paragraph *paragraph, size_t first, double limit) {
    size_t least = after_spaces(first, paragraph->end - 1), most = find_overflow(paragraph, first, limit);
    if (least == first || !(shaping.sources.items[least - 1].boundaries & MAY_END_LINE)) least++;
    for (;;) {
        size_t end = find_break(paragraph, least, most > least ? most : least),
               ink_end = before_spaces(first, end);
        if (try_line(paragraph, first, ink_end, end, ink_end > least ? limit : INFINITY)) return end;
        most = ink_end - 1;
    }
}

static void add_paragraph(const Paragraph *paragraph) {
    size_t first = paragraph->first, end = paragraph->end;
    double wrap = shaping.text->wrap;
    /* The slack lets text fit the very width that it was measured at. */
    double limit = wrap > 0 ? wrap * (1 + 1e-9) : INFINITY;
    size_t ink_end = wrap > 0 ? before_spaces(first, end) : end - 1;
    if (try_line(paragraph, first, ink_end, end, limit)) return;
    for (size_t i = first; i < ink_end; i++)
        shaping.sources.items[i].advance = shaping.letters.items[i].right - shaping.letters.items[i].left;
    while (first < end) first = add_wrapped_line(paragraph, first, limit);
}

TextLayout lines_lay_out(const Text *text, MarkedText *marked) {
    shaping_begin(&shaping, text, marked);
    lines.count = 0;
    next_top = 0;
    for (size_t first = 0, end = 1; end <= shaping.sources.count; end++) {
        if (!(shaping.sources.items[end - 1].boundaries & ENDS_PARAGRAPH)) continue;
        Paragraph paragraph = {.first = first, .end = end};
        find_levels(&paragraph);
        add_paragraph(&paragraph);
        if (paragraph.levels) SBParagraphRelease(paragraph.levels);
        if (paragraph.algorithm) SBAlgorithmRelease(paragraph.algorithm);
        first = end;
    }
    TextLayout layout = {.line_count = lines.count,
                         .letter_count = shaping.letters.count,
                         .glyph_count = shaping.glyphs.count,
                         .letters = shaping.letters.items,
                         .glyphs = shaping.glyphs.items};
    for (const TextLine *line = lines.items; line < lines.items + lines.count; line++)
        layout.size = (Vector){greater(layout.size.x, line->width), greater(layout.size.y, line->bottom)};
    for (const PlacedGlyph *glyph = layout.glyphs; glyph < layout.glyphs + layout.glyph_count; glyph++) {
        layout.largest_size = greater(layout.largest_size, glyph->size);
        layout.has_translucent_marks |= glyph->is_colored && glyph->color >> 24 < 255;
    }
    *array_push(&lines) = (TextLine){.first_letter = (uint32_t)layout.letter_count,
                                     .first_glyph = (uint32_t)layout.glyph_count};
    layout.lines = lines.items;
    return layout;
}
