#include "assets/text/alphabet.h"

#include "assets/text/rules.h"
#include "base/array.h"
#include "base/memory.h"

#include <hb-ot.h>

enum { LAYOUTS_BEFORE_STUDY = 256 };

static const hb_script_t scripts[FONT_ALPHABETS] = {HB_SCRIPT_COMMON, HB_SCRIPT_LATIN, HB_SCRIPT_GREEK,
                                                    HB_SCRIPT_CYRILLIC};

static hb_script_t script_of(uint32_t code) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), code);
}

/* These all show, run left to right, and are a letter each. */
static bool is_candidate(uint32_t code, hb_script_t script) {
    bool is_simple =
        (code >= ' ' && code < 0x7f) || (code >= 0xa0 && code < 0x250 && code != 0xad) || code >= 0x386;
    return is_simple && (script_of(code) == script || script_of(code) == HB_SCRIPT_COMMON);
}

static hb_segment_properties_t segment_of(const Alphabet *alphabet) {
    return (hb_segment_properties_t){.direction = HB_DIRECTION_LTR, .script = (hb_script_t)alphabet->script};
}

/* NULL unless each character keeps its glyph, the first stays at the pen, and all stay on the baseline. */
static const hb_glyph_position_t *shape(const Alphabet *alphabet, const uint32_t *codes, unsigned count) {
    static hb_buffer_t *buffer;
    if (!buffer) buffer = hb_buffer_create();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, codes, (int)count, 0, (int)count);
    hb_segment_properties_t segment = segment_of(alphabet);
    hb_buffer_set_segment_properties(buffer, &segment);
    hb_shape(alphabet->font->shaper, buffer, NULL, 0);
    if (hb_buffer_get_length(buffer) != count) return NULL;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(buffer, NULL);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    for (unsigned i = 0; i < count; i++)
        if (infos[i].codepoint != alphabet->letters[codes[i]].glyph || positions[i].y_offset) return NULL;
    return positions[0].x_offset ? NULL : positions;
}

Kerning alphabet_shape_pair(const Alphabet *alphabet, uint32_t first, uint32_t second) {
    const AlphabetLetter *a = &alphabet->letters[first], *b = &alphabet->letters[second];
    const hb_glyph_position_t *placed =
        a->may_join && b->may_join ? NULL : shape(alphabet, (const uint32_t[]){first, second}, 2);
    if (!placed) return (Kerning){KERNING_NEEDS_SHAPER, 0};
    int64_t before = (int64_t)placed[0].x_advance - a->advance,
            after = (int64_t)placed[1].x_advance - b->advance;
    bool fits = after == placed[1].x_offset && llabs(before) <= INT16_MAX && llabs(after) <= INT16_MAX;
    return fits ? (Kerning){(int16_t)before, (int16_t)after} : (Kerning){KERNING_NEEDS_SHAPER, 0};
}

/* Whether a substitution could happen in any text of those glyphs, once all that it may make are `ruled`. */
static bool may_substitute(hb_face_t *face, unsigned lookup, const hb_set_t *glyphs, hb_set_t *ruled) {
    hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GSUB, lookup, NULL, NULL, NULL, ruled);
    hb_set_t *reached = hb_set_copy(glyphs);
    hb_set_subtract(reached, ruled);
    unsigned before = hb_set_get_population(reached);
    hb_ot_layout_lookup_substitute_closure(face, lookup, reached);
    bool may = hb_set_get_population(reached) > before;
    hb_set_destroy(reached);
    return may;
}

/* Takes out the letters that a rule may change by more than a neighbour, and marks those of ligatures. */
static void apply_rules(Alphabet *alphabet, hb_tag_t table, const hb_set_t *glyphs) {
    /* These act only round a fraction slash. */
    static const hb_tag_t fractions[] = {HB_TAG('f', 'r', 'a', 'c'), HB_TAG('n', 'u', 'm', 'r'),
                                         HB_TAG('d', 'n', 'o', 'm'), 0};
    hb_face_t *face = hb_font_get_face(alphabet->font->shaper);
    hb_set_t *lookups = hb_set_create(), *joining = hb_set_create(), *ruled = hb_set_create();
    rules_add_lookups(face, table, segment_of(alphabet), fractions, lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);) {
        RuleKind kind = rules_kind_of(face, table, lookup);
        if (kind == RULE_PAIR || (table == HB_OT_TAG_GSUB && !may_substitute(face, lookup, glyphs, ruled)))
            continue;
        hb_ot_layout_lookup_collect_glyphs(face, table, lookup, NULL, kind == RULE_LIGATURE ? joining : ruled,
                                           NULL, NULL);
    }
    for (AlphabetLetter *letter = alphabet->letters; letter < alphabet->letters + ALPHABET_END; letter++) {
        letter->may_join |= hb_set_has(joining, letter->glyph);
        if (hb_set_has(ruled, letter->glyph)) letter->glyph = 0;
    }
    hb_set_destroy(lookups);
    hb_set_destroy(joining);
    hb_set_destroy(ruled);
}

static Alphabet *study(const Font *font, hb_script_t script, Memo *pairs) {
    Alphabet *alphabet = memory_zeroed(1, sizeof *alphabet);
    alphabet->font = font;
    alphabet->script = script;
    alphabet->pairs = pairs;
    hb_set_t *glyphs = hb_set_create();
    for (uint32_t code = 0; code < ALPHABET_END && !font->is_emoji; code++) {
        uint32_t glyph = is_candidate(code, script) ? font_glyph(font, code) : 0;
        if (!glyph) continue;
        AlphabetLetter *letter = &alphabet->letters[code];
        *letter = (AlphabetLetter){hb_font_get_glyph_h_advance(font->shaper, glyph), (uint16_t)glyph, false};
        const hb_glyph_position_t *alone = shape(alphabet, &code, 1);
        bool is_base = hb_ot_layout_get_glyph_class(hb_font_get_face(font->shaper), glyph) <=
                       HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH;
        if (alone && alone->x_advance == letter->advance && is_base)
            hb_set_add(glyphs, glyph);
        else
            letter->glyph = 0;
    }
    apply_rules(alphabet, HB_OT_TAG_GSUB, glyphs);
    apply_rules(alphabet, HB_OT_TAG_GPOS, glyphs);
    hb_set_destroy(glyphs);
    return alphabet;
}

Alphabet *alphabet_for(Font *font, const uint16_t *codes, size_t count) {
    hb_script_t script = HB_SCRIPT_COMMON;
    for (size_t i = 0; i < count && script == HB_SCRIPT_COMMON; i++)
        if (codes[i] >= 'A')
            script =
                (codes[i] | 0x20) <= 'z' && (codes[i] | 0x20) >= 'a' ? HB_SCRIPT_LATIN : script_of(codes[i]);
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        if (scripts[i] != script) continue;
        if (!font->alphabets[i].known && ++font->alphabets[i].requests >= LAYOUTS_BEFORE_STUDY)
            font->alphabets[i].known = study(font, script, &font->alphabets[i].pairs);
        return font->alphabets[i].known;
    }
    return NULL;
}
