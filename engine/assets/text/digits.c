#include "assets/text/digits.h"

#include "assets/text/rules.h"
#include "base/array.h"

#include <hb-ot.h>

enum { LAYOUTS_BEFORE_STUDY = 64 };

/* Without the rules that place marks, since a digit that bears one has no stand-in. */
static void add_lookups(hb_face_t *face, hb_tag_t table, hb_script_t script, hb_set_t *lookups) {
    static const hb_tag_t marks[] = {HB_TAG('m', 'a', 'r', 'k'), 0};
    for (hb_direction_t direction = HB_DIRECTION_LTR; direction <= HB_DIRECTION_RTL; direction++)
        rules_add_lookups(face, table, (hb_segment_properties_t){.direction = direction, .script = script},
                          marks, lookups);
}

/* Adds the glyphs that a rule of the table looks at, in any script, with the features that are on by default.
 */
static void add_ruled_glyphs(hb_face_t *face, hb_tag_t table, hb_set_t *glyphs) {
    hb_set_t *lookups = hb_set_create();
    add_lookups(face, table, HB_SCRIPT_COMMON, lookups);
    hb_tag_t tag = 0;
    for (unsigned i = 0, one = 1; i < hb_ot_layout_table_get_script_tags(face, table, i, &one, &tag); i++)
        add_lookups(face, table, hb_ot_tag_to_script(tag), lookups);
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups, &lookup);)
        hb_ot_layout_lookup_collect_glyphs(face, table, lookup, glyphs, glyphs, glyphs, NULL);
    hb_set_destroy(lookups);
}

/* Adds the glyphs of the older table of kerning. False unless it is absent, or is one plain list of pairs. */
static bool add_kerned_glyphs(hb_face_t *face, hb_set_t *glyphs) {
    enum { TABLE_COUNT = 3, FORMAT = 8, FIRST_PAIR = 18, PAIR_SIZE = 6 };
    hb_blob_t *table = hb_face_reference_table(face, HB_TAG('k', 'e', 'r', 'n'));
    unsigned size = 0;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);
    bool is_plain = size < FIRST_PAIR || (bytes[1] == 0 && bytes[TABLE_COUNT] == 1 && bytes[FORMAT] == 0);
    for (unsigned at = FIRST_PAIR; is_plain && at + PAIR_SIZE <= size; at += PAIR_SIZE) {
        hb_set_add(glyphs, (unsigned)bytes[at] << 8 | bytes[at + 1]);
        hb_set_add(glyphs, (unsigned)bytes[at + 2] << 8 | bytes[at + 3]);
    }
    hb_blob_destroy(table);
    return is_plain;
}

static bool are_alike(const Font *font, const hb_set_t *ruled, uint32_t a, uint32_t b) {
    hb_face_t *face = hb_font_get_face(font->shaper);
    return a && b && !hb_set_has(ruled, a) && !hb_set_has(ruled, b) &&
           hb_font_get_glyph_h_advance(font->shaper, a) == hb_font_get_glyph_h_advance(font->shaper, b) &&
           hb_ot_layout_get_glyph_class(face, a) == hb_ot_layout_get_glyph_class(face, b);
}

void digits_note_layout(Font *font) {
    Digits *digits = &font->digits;
    if (digits->is_known || ++digits->layouts < LAYOUTS_BEFORE_STUDY) return;
    hb_face_t *face = hb_font_get_face(font->shaper);
    hb_set_t *ruled = hb_set_create();
    add_ruled_glyphs(face, HB_OT_TAG_GSUB, ruled);
    add_ruled_glyphs(face, HB_OT_TAG_GPOS, ruled);
    bool is_sure = add_kerned_glyphs(face, ruled) && hb_set_allocation_successful(ruled) && !font->is_emoji;
    for (uint32_t digit = 0; digit < COUNT_OF(digits->glyphs); digit++) {
        digits->glyphs[digit] = font_glyph(font, '0' + digit);
        uint32_t lowest = is_sure ? 0 : digit;
        while (lowest < digit && !are_alike(font, ruled, digits->glyphs[lowest], digits->glyphs[digit]))
            lowest++;
        digits->stand_ins[digit] = (char)('0' + lowest);
    }
    digits->is_known = true;
    hb_set_destroy(ruled);
}
