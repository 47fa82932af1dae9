#include "assets/text/shaping.h"

#include "assets/text/emoji.h"
#include "base/memory.h"

#include <hb.h>
#include <math.h>

enum { SPACES_IN_A_TAB = 4, IDEOGRAPHIC_SPACE = 0x3000, LINE_SEPARATOR = 0x2028 };

/* The share of an image's height that lies above the baseline. */
static const double IMAGE_ASCENT = 0.85;

/* HarfBuzz composes and decomposes to suit the font, so either form will do. */
/* NOLINTNEXTLINE(misc-no-recursion): no character decomposes more than three times. */
static bool has_character(const Font *font, uint32_t code) {
    if (font_glyph(font, code) || character_is_invisible(code)) return true;
    hb_codepoint_t base = 0, mark = 0;
    return hb_unicode_decompose(hb_unicode_funcs_get_default(), code, &base, &mark) &&
           has_character(font, base) && (!mark || font_glyph(font, mark));
}

static bool has_letter(const Font *font, const uint32_t *codes, size_t count) {
    uint32_t code = codes[0];
    size_t next = 1;
    for (hb_codepoint_t whole = 0;
         next < count && hb_unicode_compose(hb_unicode_funcs_get_default(), code, codes[next], &whole);
         next++)
        code = whole;
    while (next < count && has_character(font, codes[next])) next++;
    return next == count && has_character(font, code);
}

/* The first font that has the whole letter, or else its first character. An emoji prefers one with colour,
 * and text comes from a font of emoji only if no other has it. */
static Font *font_for(const Shaping *shaping, const Span *span, const uint32_t *codes, size_t count) {
    const FontList *list = &shaping->text->fonts;
    bool is_emoji = letter_is_emoji(codes, count);
    enum { PREFERRED, WHOLE, IN_PART };
    for (int way = PREFERRED; way <= IN_PART; way++)
        for (size_t i = span->font ? 0 : 1; i <= list->count + 1; i++) {
            Font *font = i == 0 ? span->font : i <= list->count ? list->items[i - 1] : font_built_in();
            if (is_emoji ? way == PREFERRED && !font->has_color
                         : font->is_emoji && (way == PREFERRED || codes[0] < 0x100))
                continue;
            if (has_letter(font, codes, way == IN_PART ? 1 : count)) return font;
        }
    return font_built_in();
}

static LetterKind kind_of(const Span *span, uint32_t code) {
    if (span->image) return LETTER_IMAGE;
    if (code == '\t') return LETTER_TAB;
    bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0) || code >> 1 == LINE_SEPARATOR >> 1;
    return is_control ? LETTER_BLANK : LETTER_SHAPED;
}

/* An invisible letter takes the font of the one before, so as not to part its neighbours. */
static void describe(Shaping *shaping, size_t letter, size_t count) {
    LetterSource *source = &shaping->sources.items[letter];
    const uint32_t *codes = shaping->marked->characters.codes.items + source->first_character;
    source->kind = kind_of(source->span, codes[0]);
    source->is_invisible = count == 1 && character_is_invisible(codes[0]);
    source->is_space = source->is_invisible || source->kind == LETTER_BLANK || source->kind == LETTER_TAB ||
                       (count == 1 && (codes[0] == ' ' || codes[0] == IDEOGRAPHIC_SPACE));
    if (source->kind != LETTER_SHAPED)
        source->font = font_for(shaping, source->span, &(uint32_t){' '}, 1);
    else
        source->font = source->is_invisible && letter > 0 ? source[-1].font
                                                          : font_for(shaping, source->span, codes, count);
}

void shaping_replace(Shaping *shaping, size_t letter, uint32_t code) {
    shaping->marked->characters.codes.items[shaping->sources.items[letter].first_character] = code;
    describe(shaping, letter, 1);
}

/* Digits, spaces and punctuation go with the script before them, or at a paragraph's start with the first. */
static void find_scripts(Shaping *shaping) {
    LetterSource *sources = shaping->sources.items;
    hb_script_t script = HB_SCRIPT_COMMON;
    for (size_t i = 0, paragraph = 0; i + 1 < shaping->sources.count; i++) {
        uint32_t code = shaping->marked->characters.codes.items[sources[i].first_character];
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), code);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (size_t j = paragraph; script == HB_SCRIPT_COMMON && j < i; j++) sources[j].script = own;
            script = own;
        }
        sources[i].script = script;
        if (!(sources[i].boundaries & ENDS_PARAGRAPH)) continue;
        script = HB_SCRIPT_COMMON;
        paragraph = i + 1;
    }
}

void shaping_begin(Shaping *shaping, const Text *text, MarkedText *marked) {
    shaping->text = text;
    shaping->marked = marked;
    shaping->sources.count = shaping->letters.count = shaping->glyphs.count = 0;
    const Characters *characters = &marked->characters;
    const uint8_t *boundaries = characters_divide(characters, text->wrap > 0 ? MAY_END_LINE : 0);
    const Span *span = marked->spans.items, *last_span = span + marked->spans.count - 1;
    uint32_t number = 0, count = (uint32_t)characters->codes.count;
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        if (!(boundaries[end - 1] & ENDS_LETTER)) continue;
        while (span < last_span && span[1].first <= first) span++;
        *array_push(&shaping->sources) =
            (LetterSource){.span = span, .first_character = first, .boundaries = boundaries[end - 1]};
        *array_push(&shaping->letters) =
            (Letter){.offset = characters->offsets.items[first], .number = number};
        describe(shaping, shaping->sources.count - 1, end - first);
        number += !shaping->sources.items[shaping->sources.count - 1].is_invisible;
        first = end;
    }
    *array_push(&shaping->sources) = (LetterSource){.span = last_span,
                                                    .first_character = count,
                                                    .kind = LETTER_BLANK,
                                                    .boundaries = ENDS_PARAGRAPH,
                                                    .is_space = true};
    *array_push(&shaping->letters) = (Letter){.offset = (uint32_t)text->length, .number = number};
    find_scripts(shaping);
}

/* Each glyph's cluster is a letter's index. */
static hb_buffer_t *shape(const Shaping *shaping, size_t first, size_t end, bool backwards) {
    static hb_buffer_t *buffer;
    if (!buffer) buffer = hb_buffer_create();
    const LetterSource *sources = shaping->sources.items;
    const Characters *characters = &shaping->marked->characters;
    uint32_t start = sources[first].first_character;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, characters->codes.items, (int)characters->codes.count, start,
                             (int)(sources[end].first_character - start));
    if (!hb_buffer_allocation_successful(buffer)) memory_exhausted();
    hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, NULL);
    for (size_t letter = first; letter < end; letter++)
        for (uint32_t i = sources[letter].first_character; i < sources[letter + 1].first_character; i++)
            infos[i - start].cluster = (uint32_t)letter;
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)sources[first].script);
    hb_shape(sources[first].font->shaper, buffer, NULL, 0);
    return buffer;
}

/* The letters of a ligature share its width evenly. */
static void share_width(Shaping *shaping, size_t first, size_t end, bool backwards, double left,
                        double right) {
    Letter *letters = shaping->letters.items;
    const LetterSource *sources = shaping->sources.items;
    double count = 0, done = 0, from = backwards ? right : left, to = backwards ? left : right, edge = from;
    for (size_t i = first; i < end; i++) count += !sources[i].is_invisible;
    for (size_t i = first; i < end; i++) {
        done += !sources[i].is_invisible;
        double next = done == count ? to : from + (to - from) * done / count;
        letters[i].left = lesser(edge, next);
        letters[i].right = greater(edge, next);
        edge = next;
    }
}

static PlacedGlyph *add_glyph(Shaping *shaping, size_t letter, size_t end, Vector place) {
    const LetterSource *source = &shaping->sources.items[letter];
    PlacedGlyph *glyph = array_push(&shaping->glyphs);
    *glyph = (PlacedGlyph){.font = source->font,
                           .x = (float)place.x,
                           .y = (float)place.y,
                           .size = (float)source->span->size,
                           .color = source->span->color,
                           .letter = (uint32_t)letter,
                           .letters = (uint16_t)lesser((double)(end - letter), UINT16_MAX),
                           .is_colored = source->span->opened[MARK_COLOR] != 0};
    return glyph;
}

static bool is_plain_digit(const Shaping *shaping, const PlacedGlyph *glyph) {
    const LetterSource *source = &shaping->sources.items[glyph->letter];
    uint32_t code = shaping->marked->characters.codes.items[source->first_character];
    return code >= '0' && code <= '9' && glyph->font == shaping->text->fonts.items[0] &&
           glyph->id == font_glyph(glyph->font, code);
}

/* The pen is summed in the font's own units, so that a width is in exact proportion to the size. */
static double place_shaped(Shaping *shaping, size_t first, size_t end, bool backwards, double pen) {
    hb_buffer_t *buffer = shape(shaping, first, end, backwards);
    unsigned count = 0;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    const LetterSource *source = &shaping->sources.items[first];
    double unit = source->font->unit * source->span->size, along = 0;
    share_width(shaping, first, end, backwards, pen, pen);
    for (unsigned i = 0, next = 0; i < count; i = next) {
        size_t letter = infos[i].cluster;
        while (next < count && infos[next].cluster == letter) next++;
        size_t after =
            backwards ? (i > 0 ? infos[i - 1].cluster : end) : (next < count ? infos[next].cluster : end);
        double left = pen + along * unit;
        for (unsigned j = i; j < next; j++) {
            Vector place = {pen + (along + positions[j].x_offset) * unit, -unit * positions[j].y_offset};
            PlacedGlyph *glyph = add_glyph(shaping, letter, after, place);
            glyph->id = (uint16_t)infos[j].codepoint;
            glyph->is_digit = is_plain_digit(shaping, glyph);
            along += positions[j].x_advance;
        }
        share_width(shaping, letter, after, backwards, left, pen + along * unit);
    }
    return pen + along * unit;
}

static double place_unshaped(Shaping *shaping, size_t letter, double pen) {
    const LetterSource *source = &shaping->sources.items[letter];
    double size = source->span->size, right = pen;
    if (source->kind == LETTER_IMAGE) {
        PlacedGlyph *glyph = add_glyph(shaping, letter, letter + 1, (Vector){pen, -IMAGE_ASCENT * size});
        glyph->image = source->span->image;
        glyph->is_image = true;
        right += size * glyph->image->width / glyph->image->height;
    } else if (source->kind == LETTER_TAB) {
        const Font *font = source->font;
        double stop = hb_font_get_glyph_h_advance(font->shaper, font_glyph(font, ' ')) * font->unit * size;
        if (stop > 0) right = (floor(pen / (SPACES_IN_A_TAB * stop) + 1e-9) + 1) * SPACES_IN_A_TAB * stop;
    }
    shaping->letters.items[letter].left = pen;
    return shaping->letters.items[letter].right = right;
}

/* A change of colour parts nothing, so it moves no letter. */
static bool are_shaped_together(const LetterSource *a, const LetterSource *b) {
    return a->kind == LETTER_SHAPED && b->kind == LETTER_SHAPED && a->font == b->font &&
           a->script == b->script && a->span->size == b->span->size;
}

double shaping_place(Shaping *shaping, size_t first, size_t end, uint8_t level, double pen) {
    const LetterSource *sources = shaping->sources.items;
    bool backwards = level & 1;
    for (size_t i = first; i < end; i++) shaping->letters.items[i].level = level;
    while (first < end) {
        size_t from = backwards ? end - 1 : first, to = from + 1;
        while (from > first && are_shaped_together(&sources[from - 1], &sources[from])) from--;
        while (to < end && are_shaped_together(&sources[to - 1], &sources[to])) to++;
        pen = sources[from].kind == LETTER_SHAPED ? place_shaped(shaping, from, to, backwards, pen)
                                                  : place_unshaped(shaping, from, pen);
        if (backwards)
            end = from;
        else
            first = to;
    }
    return pen;
}
