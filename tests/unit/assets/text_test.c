#include "assets/text/carets.h"
#include "assets/text/glyphs.h"
#include "assets/text/layouts.h"
#include "assets/text/lines.h"
#include "base/random.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

#define HEBREW "\xd7\x90\xd7\x91\xd7\x92"
#define SOFT_HYPHEN "\xc2\xad"
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

static Text text_of(const char *bytes, double wrap) {
    return (Text){bytes,        strlen(bytes), .size = 20,
                  .wrap = wrap, .spacing = 1,  .fonts = {1, {font_built_in()}}};
}

static double width_of(const char *bytes) {
    Text text = text_of(bytes, 0);
    return text_layout(&text)->size.x;
}

/* The lines of a text that wraps at the width of `ruler`, each ended by a bar. */
static const char *wrapped(const char *bytes, const char *ruler) {
    static char lines[256];
    Text text = text_of(bytes, width_of(ruler));
    const TextLayout *layout = text_layout(&text);
    size_t used = 0;
    for (size_t i = 0, start = 0, end = 0; i < layout->line_count; i++, start = end) {
        end = i + 1 < layout->line_count ? layout->letters[layout->lines[i + 1].first_letter].offset
                                         : text.length;
        used +=
            (size_t)snprintf(lines + used, sizeof lines - used, "%.*s|", (int)(end - start), bytes + start);
    }
    return lines;
}

TEST(wraps_where_unicode_allows) {
    assert_string_equal(wrapped("11 22   33 44", "11 22"), "11 22   |33 44|");
    assert_string_equal(wrapped("  11\n\r\n22 \n", "11 22"), "  11\n|\r\n|22 \n||");
    assert_string_equal(wrapped("well-known", "well-kno"), "well-|known|");
    assert_string_equal(wrapped("0 -12", "0 -1"), "0 |-12|");
    assert_string_equal(wrapped("1 22 !", "1 22 "), "1 |22 !|");
    assert_string_equal(wrapped("1 2\xc2\xa0"
                                "3",
                                "1 2 "),
                        "1 |2\xc2\xa0"
                        "3|");
    assert_string_equal(wrapped("11" ZERO_WIDTH_SPACE "22", "111"), "11" ZERO_WIDTH_SPACE "|22|");
    assert_string_equal(wrapped("a 日本語。", "a 日本語"), "a 日本|語。|");
    assert_string_equal(wrapped("まって", "まっ"), "まっ|て|");
    assert_string_equal(wrapped("あまって", "あま"), "あ|まっ|て|");
}

TEST(a_soft_hyphen_breaks_only_where_its_hyphen_fits) {
    const char *word = "1" SOFT_HYPHEN "22" SOFT_HYPHEN "3";
    assert_string_equal(wrapped(word, "122-"), "1" SOFT_HYPHEN "22" SOFT_HYPHEN "|3|");
    assert_string_equal(wrapped(word, "122"), "1" SOFT_HYPHEN "|22" SOFT_HYPHEN "3|");
}

TEST(thai_wraps_between_syllables_or_at_the_marks_it_has) {
    assert_string_equal(wrapped("ภาษาไทย", "ภาษาไท"), "ภาษา|ไทย|");
    assert_string_equal(wrapped("จะมา", "จะม"), "จะ|มา|");
    assert_string_equal(wrapped("มา" ZERO_WIDTH_SPACE "ทะเล", "มาทะเ"), "มา" ZERO_WIDTH_SPACE "|ทะเล|");
}

TEST(splits_only_a_word_that_fits_no_line_and_never_a_letter) {
    assert_string_equal(wrapped("1 2345678", "000"), "1 |234|567|8|");
    assert_string_equal(wrapped("   123 4", "0000"), "   |123 |4|");
    assert_string_equal(wrapped("         1 2", "000"), "         |1 2|");
    assert_string_equal(wrapped("n\xcc\x83n\xcc\x83", "i"), "n\xcc\x83|n\xcc\x83|");
}

TEST(kerns_and_ignores_what_has_no_glyph) {
    assert_true(width_of("AV") < width_of("A") + width_of("V") - 0.5);
    assert_float_equal(width_of("\xef\xbb\xbfH\x01i\r\n"), width_of("Hi"), 1e-9);
    assert_float_equal(width_of("1\t2"), width_of("    2"), 1e-9);
}

TEST(shows_malformed_bytes_as_the_replacement_character) {
    static const char *const malformed[] = {"\xff", "\x80", "\xe2\x82", "\xf0\x9f\x98"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_float_equal(width_of(malformed[i]), width_of("\xef\xbf\xbd"), 1e-9);
}

/* The letters' indices as digits, in the order of their glyphs from the left. */
static const char *order_of(const char *bytes, double wrap) {
    static char order[16];
    Text text = text_of(bytes, wrap);
    const TextLayout *layout = text_layout(&text);
    memset(order, 0, sizeof order);
    for (size_t i = 0; i < layout->glyph_count; i++) order[i] = (char)('0' + layout->glyphs[i].letter);
    return order;
}

TEST(orders_each_line_by_the_bidirectional_algorithm) {
    assert_string_equal(order_of("a " HEBREW " b", 0), "0143256");
    assert_string_equal(order_of(HEBREW " 12!", 0), "6453210");
    assert_string_equal(order_of(HEBREW "!\na!", 0), "321056");
    assert_string_equal(order_of(HEBREW " " HEBREW, width_of(HEBREW)), "210654");
}

static void fill_with_pieces(Random *random, char *bytes, size_t size) {
    static const char *const pieces[] = {"a",
                                         "W",
                                         "fi",
                                         "1",
                                         "7",
                                         ".",
                                         "-",
                                         " ",
                                         " ",
                                         "\n",
                                         "\r",
                                         "\t",
                                         "\x1c",
                                         "\xff",
                                         "\xcc\x83",
                                         "日",
                                         "。",
                                         "ل",
                                         "ا",
                                         "א",
                                         "(",
                                         ")",
                                         "เ",
                                         "ก",
                                         "क्",
                                         "😀",
                                         SOFT_HYPHEN,
                                         ZERO_WIDTH_SPACE,
                                         "\xe2\x80\x8d",
                                         "\xe2\x80\xae",
                                         "\xe2\x81\xa7",
                                         "\xd8\x80",
                                         "[",
                                         "]",
                                         "[color=#f008]",
                                         "[/color]",
                                         "[tamano=31]",
                                         "[/tamano]"};
    for (size_t used = 0; used + 16 < size;)
        used +=
            (size_t)snprintf(bytes + used, size - used, "%s", pieces[random_bits(random) % COUNT_OF(pieces)]);
}

TEST(any_text_wraps_within_its_width_and_every_letter_is_on_one_line) {
    Random random = {4};
    for (int round = 0; round < 2000; round++) {
        char bytes[80];
        fill_with_pieces(&random, bytes, sizeof bytes);
        Text text = text_of(bytes, random_between(&random, 80, 200));
        text.is_marked = round % 2;
        const TextLayout *layout = text_layout(&text);
        assert_int_equal(layout->lines->first_letter, 0);
        for (const TextLine *line = layout->lines; line < layout->lines + layout->line_count; line++) {
            assert_true(line->first_letter < line[1].first_letter);
            uint32_t inked = 0;
            for (size_t i = line->first_glyph; i < line[1].first_glyph; i++) {
                assert_in_range(layout->glyphs[i].letter, line->first_letter, line[1].first_letter - 1);
                inked += layout->glyphs[i].id != font_glyph(font_built_in(), ' ') &&
                         layout->glyphs[i].id != font_glyph(font_built_in(), '-') &&
                         (i == line->first_glyph || layout->glyphs[i].letter != layout->glyphs[i - 1].letter);
            }
            assert_true(line->width <= text.wrap + 1e-6 || inked <= 1);
        }
    }
}

TEST(a_kept_layout_is_the_same_as_a_new_one) {
    static MarkedText marked;
    Random random = {9};
    for (int round = 0; round < 4000; round++) {
        char bytes[40];
        Random pieces = {(uint64_t)round / 8};
        fill_with_pieces(&pieces, bytes, sizeof bytes);
        for (char *byte = bytes; (byte = strpbrk(byte, "0123456789")); byte++)
            *byte = (char)('0' + random_bits(&random) % 10);
        Text text = text_of(bytes, round % 2 * 100);
        text.is_marked = round % 4 < 2;
        glyphs_next_scene();
        const TextLayout *kept = text_layout_to_draw(&text);
        markup_read(&marked, &text);
        TextLayout made = lines_lay_out(&text, &marked);
        assert_memory_equal(&kept->size, &made.size, sizeof made.size);
        assert_int_equal(kept->glyph_count, made.glyph_count);
        for (size_t i = 0; i < made.glyph_count; i++) {
            PlacedGlyph a = kept->glyphs[i], b = made.glyphs[i];
            assert_true(a.id == b.id && a.x == b.x && a.y == b.y && a.size == b.size && a.color == b.color);
        }
    }
    Text first = text_of("hp\n12", 0), second = text_of("hp\n97", 0);
    assert_ptr_equal(text_layout(&first), text_layout(&second));
}

TEST(a_click_on_a_caret_finds_its_position) {
    static const char *const texts[] = {"office n\xcc\x83",          "ab " HEBREW " cd",
                                        HEBREW " ab 12 " HEBREW,     ("a " HEBREW),
                                        "سلام 12\n\nab cd ef gh ij", ""};
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        Text text = text_of(texts[i / 2], (double)(i % 2) * 70);
        text.alignment = 0.5;
        for (size_t at = 0;; at = text_boundary(text.bytes, text.length, at, true, false)) {
            Box caret = text_caret(&text, at);
            assert_int_equal(text_position_at(&text, (Vector){caret.left + 0.1, caret.top + 1}), at);
            if (at == text.length) break;
        }
    }
}

TEST(a_selection_across_directions_is_in_pieces) {
    Text text = text_of("a" HEBREW "b", 0);
    Box boxes[2];
    assert_int_equal(text_selection(&text, 3, 0, boxes, 2), 2);
    assert_float_equal(boxes[0].right, width_of("a"), 1e-9);
    assert_float_equal(boxes[1].right, width_of("a" HEBREW), 1e-9);
    assert_float_equal(boxes[1].right - boxes[1].left, width_of("א"), 1e-9);
    assert_int_equal(text_selection(&text, 0, text.length, boxes, 2), 1);
    assert_int_equal(text_selection(&text, 1, 1, boxes, 2), 0);
}

static const Glyph *glyph_of(const GlyphStyle *style, char letter, int phase) {
    return glyph_get(style, (uint16_t)font_glyph(style->font, (uint32_t)letter), phase);
}

static double ink_centre(const Glyph *glyph) {
    double saved = 0, total = 0;
    for (int y = 0; y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++) {
            double ink = glyph_row(glyph, y)[x] >> 24;
            saved += ink * (glyph->left + x + 0.5);
            total += ink;
        }
    return saved / total;
}

TEST(a_phase_moves_a_glyph_by_part_of_a_pixel) {
    GlyphStyle style = {.font = font_built_in(), .quarter_pixels = 64};
    double first = ink_centre(glyph_of(&style, 'o', 0));
    for (int phase = 1; phase < GLYPH_PHASES; phase++)
        assert_float_equal(ink_centre(glyph_of(&style, 'o', phase)), first + (double)phase / GLYPH_PHASES,
                           0.06);
}

TEST(an_outline_lies_evenly_round_its_glyph) {
    for (const char *letter = "jOT"; *letter; letter++) {
        GlyphStyle style = {.font = font_built_in(), .quarter_pixels = 256};
        Glyph fill = *glyph_of(&style, *letter, 0);
        style.outline = 3;
        const Glyph *band = glyph_of(&style, *letter, 0);
        assert_int_equal(band->left, fill.left - 3);
        assert_int_equal(band->top, fill.top - 3);
        assert_int_equal(band->width, fill.width + 6);
    }
}

TEST(a_thick_outline_of_a_dot_is_a_whole_disc) {
    GlyphStyle style = {.font = font_built_in(), .quarter_pixels = 64, .outline = 20};
    const Glyph *disc = glyph_of(&style, '.', 0);
    for (int x = 3; x < disc->width - 3; x++)
        assert_int_equal(glyph_row(disc, disc->height / 2)[x], UINT32_MAX);
    assert_int_equal(glyph_row(disc, 4)[4], 0);
}

TEST(endless_sizes_reuse_pages_and_spare_the_glyphs_in_use) {
    GlyphStyle kept = {.font = font_built_in(), .quarter_pixels = 80}, dropped = kept, passing = kept;
    dropped.quarter_pixels = 1000;
    double kept_centre = ink_centre(glyph_of(&kept, 'k', 0)), dropped_centre = 0;
    for (int scene = 0; scene < 300; scene++) {
        glyphs_next_scene();
        passing.quarter_pixels = 700 + scene;
        assert_non_null(glyph_of(&passing, 'W', 0));
        assert_float_equal(ink_centre(glyph_of(&kept, 'k', 0)), kept_centre, 0);
        if (scene == 20) dropped_centre = ink_centre(glyph_of(&dropped, 'd', 0));
    }
    assert_int_equal(glyphs_page_count(), GLYPH_USUAL_PAGES);
    assert_float_equal(ink_centre(glyph_of(&dropped, 'd', 0)), dropped_centre, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wraps_where_unicode_allows),
        cmocka_unit_test(a_soft_hyphen_breaks_only_where_its_hyphen_fits),
        cmocka_unit_test(thai_wraps_between_syllables_or_at_the_marks_it_has),
        cmocka_unit_test(splits_only_a_word_that_fits_no_line_and_never_a_letter),
        cmocka_unit_test(kerns_and_ignores_what_has_no_glyph),
        cmocka_unit_test(shows_malformed_bytes_as_the_replacement_character),
        cmocka_unit_test(orders_each_line_by_the_bidirectional_algorithm),
        cmocka_unit_test(any_text_wraps_within_its_width_and_every_letter_is_on_one_line),
        cmocka_unit_test(a_kept_layout_is_the_same_as_a_new_one),
        cmocka_unit_test(a_click_on_a_caret_finds_its_position),
        cmocka_unit_test(a_selection_across_directions_is_in_pieces),
        cmocka_unit_test(a_phase_moves_a_glyph_by_part_of_a_pixel),
        cmocka_unit_test(an_outline_lies_evenly_round_its_glyph),
        cmocka_unit_test(a_thick_outline_of_a_dot_is_a_whole_disc),
        cmocka_unit_test(endless_sizes_reuse_pages_and_spare_the_glyphs_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
