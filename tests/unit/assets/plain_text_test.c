#include "assets/text/lines.h"
#include "assets/text/plain.h"
#include "base/random.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

/* From the packages that scripts/setup.sh installs. */
#define FONTS "/usr/share/fonts/truetype/"

static void fill_with_words(Random *random, char *bytes, size_t size) {
    static const char *const pieces[] = {
        "A",  "V", "T", "o", "f", "i", "l",        "ffi",      "j",        "r",    "y",
        "1",  "7", "0", ".", ",", "-", " ",        "/",        ":",        "(",    "[",
        "->", "ñ", "Á", "¡", "ı", "ŉ", "\xc2\xa0", "\xc2\xad", "\xcc\x83", "\xff", "\n"};
    static const char *const others[] = {"Г", "д", "Т", "ї", "Υ", "α", "ά", " ", ".", "1"};
    uint64_t kind = random_bits(random) % 4;
    size_t used = 0;
    for (uint64_t count = 1 + random_bits(random) % 6; count--;) {
        uint64_t pick = random_bits(random);
        if (kind == 0)
            used += (size_t)snprintf(bytes + used, size - used, "%c", (int)(' ' + pick % 95));
        else
            used += (size_t)snprintf(bytes + used, size - used, "%s",
                                     kind == 1 ? others[pick % COUNT_OF(others)]
                                               : pieces[pick % COUNT_OF(pieces)]);
    }
}

static void assert_same(const TextLayout *a, const TextLayout *b) {
    assert_true(a->size.x == b->size.x && a->size.y == b->size.y && a->largest_size == b->largest_size);
    assert_true(a->line_count == b->line_count && a->letter_count == b->letter_count &&
                a->glyph_count == b->glyph_count);
    for (size_t i = 0; i <= a->line_count; i++) {
        TextLine x = a->lines[i], y = b->lines[i];
        assert_true(x.top == y.top && x.baseline == y.baseline && x.bottom == y.bottom && x.width == y.width);
        assert_true(x.first_letter == y.first_letter && x.first_glyph == y.first_glyph && x.level == y.level);
    }
    for (size_t i = 0; i < a->letter_count; i++) {
        Letter x = a->letters[i], y = b->letters[i];
        assert_true(x.left == y.left && x.right == y.right && x.offset == y.offset && x.number == y.number);
    }
    for (size_t i = 0; i < a->glyph_count; i++) {
        PlacedGlyph x = a->glyphs[i], y = b->glyphs[i];
        assert_true(x.font == y.font && x.id == y.id && x.x == y.x && x.y == y.y && x.size == y.size);
        assert_true(x.letter == y.letter && x.letters == y.letters && x.is_digit == y.is_digit);
    }
}

/* Returns the share of the texts that were plain. */
static double compare_with_the_shaper(Font *font) {
    enum { ROUNDS = 8000 };
    static MarkedText marked;
    Random random = {3};
    double plain_count = 0;
    for (int round = 0; round < ROUNDS; round++) {
        char bytes[32];
        fill_with_words(&random, bytes, sizeof bytes);
        Text text = {bytes,
                     strlen(bytes),
                     .size = random_between(&random, 5, 40),
                     .wrap = round % 3 ? 0 : 70,
                     .spacing = 1.5,
                     .is_marked = round % 2,
                     .fonts = {1, {font}}};
        const TextLayout *plain = plain_lay_out(&text);
        if (!plain) continue;
        plain_count++;
        markup_read(&marked, &text);
        TextLayout shaped = lines_lay_out(&text, &marked);
        assert_same(plain, &shaped);
    }
    return plain_count / ROUNDS;
}

TEST(a_plain_layout_is_what_the_shaper_gives) {
    static const char *const files[] = {FONTS "noto/NotoSans-Regular.ttf", FONTS "noto/NotoSerif-Italic.ttf",
                                        FONTS "dotgothic16/DotGothic16-Regular.ttf",
                                        FONTS "proggy/ProggyTiny.ttf"};
    assert_true(compare_with_the_shaper(font_built_in()) > 0.3);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Font *font = font_get(files[i], &(Error){0});
        assert_non_null(font);
        assert_true(compare_with_the_shaper(font) > 0.2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_plain_layout_is_what_the_shaper_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
