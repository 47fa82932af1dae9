#include "assets/glyphs.h"
#include "assets/text.h"
#include "base/array.h"
#include "base/random.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

static Text text_of(const char *bytes, double wrap) {
    return (Text){bytes, bytes + strlen(bytes), font_or_default(NULL), 20, wrap};
}

static double width_of(const char *bytes) {
    return text_measure(text_of(bytes, 0)).x;
}

/* The lines of a text that wraps at the width of `ruler`, each ended by a bar. */
static const char *wrapped(const char *bytes, const char *ruler) {
    static char lines[256];
    Text text = text_of(bytes, width_of(ruler));
    size_t used = 0;
    for (TextLine line; text_take_line(&text, &line);)
        used += (size_t)snprintf(lines + used, sizeof lines - used, "%.*s|", (int)(line.end - line.start),
                                 line.start);
    return lines;
}

TEST(wraps_between_words_and_drops_the_spaces_there) {
    assert_string_equal(wrapped("11 22   33 44", "11 22"), "11 22|33 44|");
    assert_string_equal(wrapped("  11\n\n22 \n", "11 22"), "  11||22||");
    assert_string_equal(wrapped("well-known", "well-kno"), "well-|known|");
    assert_string_equal(wrapped("0 -12", "0 -1"), "0|-12|");
    assert_string_equal(wrapped("a 日本語。", "a 日本語"), "a 日本|語。|");
}

TEST(splits_only_a_word_that_fits_no_line) {
    assert_string_equal(wrapped("1 2345678", "000"), "1|234|567|8|");
    assert_string_equal(wrapped("ññ", "i"), "ñ|ñ|");
}

TEST(kerns_and_ignores_what_has_no_glyph) {
    assert_true(width_of("AV") < width_of("A") + width_of("V") - 0.5);
    assert_float_equal(width_of("\xef\xbb\xbfHi\r\n"), width_of("Hi"), 1e-9);
}

TEST(shows_malformed_bytes_as_the_replacement_character) {
    static const char *const malformed[] = {"\xff",     "\x80",         "\xe2\x82",
                                            "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
        assert_float_equal(width_of(malformed[i]), width_of("\xef\xbf\xbd"), 1e-9);
}

TEST(any_bytes_wrap_within_the_width_and_lose_no_ink) {
    static const char pieces[] = "aW.-  \n\t\xc3\xb1\xe6\x97\xa5\xff";
    Random random = {4};
    for (int round = 0; round < 3000; round++) {
        char bytes[48] = "";
        for (size_t i = 0; i + 1 < sizeof bytes; i++)
            bytes[i] = pieces[random_bits(&random) % (sizeof pieces - 1)];
        Text text = text_of(bytes, random_between(&random, 1, 200));
        const char *covered = bytes;
        for (TextLine line; text_take_line(&text, &line); covered = line.end) {
            assert_true(covered + strspn(covered, " \t\n") >= line.start);
            Pen pen = {.next = line.start + strspn(line.start, " \t")};
            if (pen.next < line.end) pen_advance(&pen, &text);
            assert_true(line.width <= text.wrap + 1e-6 || pen.next == line.end);
        }
        assert_int_equal(covered[strspn(covered, " \t\n")], 0);
    }
}

static double ink_centre(const Glyph *glyph) {
    double saved = 0, total = 0;
    for (int y = 0; y < glyph->height; y++)
        for (int x = 0; x < glyph->width; x++) {
            double ink = glyph->page->pixels[(glyph->y + y) * GLYPH_PAGE_SIDE + glyph->x + x] >> 24;
            saved += ink * (glyph->left + x + 0.5);
            total += ink;
        }
    return saved / total;
}

TEST(a_phase_moves_a_glyph_by_part_of_a_pixel) {
    GlyphStyle style = {.font = font_or_default(NULL), .quarter_pixels = 64, .phased = true};
    double first = ink_centre(glyph_get(&style, 'o', 0));
    for (int phase = 1; phase < GLYPH_PHASES; phase++)
        assert_float_equal(ink_centre(glyph_get(&style, 'o', phase)), first + (double)phase / GLYPH_PHASES,
                           0.06);
}

TEST(an_outline_lies_evenly_round_its_glyph) {
    for (const char *letter = "jOT"; *letter; letter++) {
        GlyphStyle style = {.font = font_or_default(NULL), .quarter_pixels = 256};
        Glyph fill = *glyph_get(&style, (uint32_t)*letter, 0);
        style.outline = 3;
        const Glyph *band = glyph_get(&style, (uint32_t)*letter, 0);
        assert_int_equal(band->left, fill.left - 3);
        assert_int_equal(band->top, fill.top - 3);
        assert_int_equal(band->width, fill.width + 6);
    }
}

TEST(endless_sizes_reuse_pages_and_spare_the_glyphs_in_use) {
    GlyphStyle kept = {.font = font_or_default(NULL), .quarter_pixels = 80}, dropped = kept, passing = kept;
    dropped.quarter_pixels = 1000;
    double kept_centre = ink_centre(glyph_get(&kept, 'k', 0)), dropped_centre = 0;
    for (int scene = 0; scene < 300; scene++) {
        glyphs_next_scene();
        passing.quarter_pixels = 700 + scene;
        assert_non_null(glyph_get(&passing, 'W', 0));
        assert_float_equal(ink_centre(glyph_get(&kept, 'k', 0)), kept_centre, 0);
        if (scene == 20) dropped_centre = ink_centre(glyph_get(&dropped, 'd', 0));
    }
    assert_int_equal(glyphs_page_count(), GLYPH_USUAL_PAGES);
    assert_float_equal(ink_centre(glyph_get(&dropped, 'd', 0)), dropped_centre, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wraps_between_words_and_drops_the_spaces_there),
        cmocka_unit_test(splits_only_a_word_that_fits_no_line),
        cmocka_unit_test(kerns_and_ignores_what_has_no_glyph),
        cmocka_unit_test(shows_malformed_bytes_as_the_replacement_character),
        cmocka_unit_test(any_bytes_wrap_within_the_width_and_lose_no_ink),
        cmocka_unit_test(a_phase_moves_a_glyph_by_part_of_a_pixel),
        cmocka_unit_test(an_outline_lies_evenly_round_its_glyph),
        cmocka_unit_test(endless_sizes_reuse_pages_and_spare_the_glyphs_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
