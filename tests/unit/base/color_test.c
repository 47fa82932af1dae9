#include "base/array.h"
#include "base/color.h"
#include "base/random.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

static Color parsed(const char *text) {
    Color color = 0;
    if (!color_parse(text, strlen(text), &color)) fail_msg("refused '%s'", text);
    return color;
}

static const struct {
    const char *text;
    Color color;
} samples[] = {
    {"#e63", 0xffee6633},
    {"#E638", 0x88ee6633},
    {"#12aBcD", 0xff12abcd},
    {"#12abcd80", 0x8012abcd},
    {" RebeccaPurple\t", 0xff663399},
    {"green", 0xff008000},
    {"transparent", 0},
    {"rgb(1,2,3)", 0xff010203},
    {"RGBA( 1 , 2 , 3 , .5 )", 0x80010203},
    {"rgb(1 2 3 / 25%)", 0x40010203},
    {"rgba(100% 50% 0%)", 0xffff8000},
    {"rgb(300, -5, 1.275e2, 7)", 0xffff0080},
    {"rgb(none 2 3)", 0xff000203},
    {"hsl(120, 100%, 25%)", 0xff008000},
    {"hsl(-120deg 100% 50%)", 0xff0000ff},
    {"HSLA(0.5turn, 100%, 50%, 0.2)", 0x3300ffff},
    {"hsl(3.14159265rad 100 50 / 1)", 0xff00ffff},
    {"hsl(200grad 100% 50%)", 0xff00ffff},
    {"hsl(390, 100%, 50%)", 0xffff8000},
    {"hsl(210, 50%, 40%)", 0xff336699},
};

TEST(reads_every_css_form) {
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        assert_int_equal(parsed(samples[i].text), samples[i].color);
}

TEST(finds_every_name) {
    size_t count = 0;
    for (; color_name(count); count++) parsed(color_name(count));
    assert_int_equal(count, 149);
}

TEST(refuses_what_is_no_colour) {
    static const char *const texts[] = {"",
                                        "#",
                                        "#12",
                                        "#12345",
                                        "#1234567",
                                        "#12345g",
                                        "rojo",
                                        "re",
                                        "redd",
                                        "r ed",
                                        "rgb",
                                        "rgb()",
                                        "rgb(1,2)",
                                        "rgb(1,2,3",
                                        "rgb(1,2,3)x",
                                        "rgb(1,2 3)",
                                        "rgb(1 2 3 4)",
                                        "rgb(1,2,3/1)",
                                        "rgb(1,2,3,4,5)",
                                        "rgb(1deg,2,3)",
                                        "rgb(1e999,2,3)",
                                        "rgb(nan,2,3)",
                                        "rgb(1.,2,3)",
                                        "rgb (1,2,3)",
                                        "hsl(10%,50%,50%)",
                                        "hsl(1e308turn 1% 1%)"};
    Color color = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (color_parse(texts[i], strlen(texts[i]), &color)) fail_msg("accepted '%s'", texts[i]);
    assert_false(color_parse("red\0", 4, &color));
}

TEST(any_colour_survives_being_written_out) {
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        Color color = (Color)random_bits(&random);
        char text[64];
        snprintf(text, sizeof text, "#%06x%02X", color & 0xffffff, color >> 24);
        assert_int_equal(parsed(text), color);
        snprintf(text, sizeof text, "rgb(%u %u %u / %.5f)", color >> 16 & 255, color >> 8 & 255, color & 255,
                 (color >> 24) / 255.0);
        assert_int_equal(parsed(text), color);
    }
}

/* Each text is in a block of its exact size, so that the sanitizer sees any read past its end. */
TEST(mangled_text_reads_the_same_in_either_case) {
    static const char pieces[] = "0123456789e+-.,/%() #rgbahsldturn\0\xff";
    Random random = {2};
    int accepted = 0;
    for (int i = 0; i < 200000; i++) {
        const char *sample = samples[random_bits(&random) % COUNT_OF(samples)].text;
        size_t length = random_bits(&random) % 4 ? strlen(sample) : 1 + random_bits(&random) % strlen(sample);
        char *text = malloc(length);
        memcpy(text, sample, length);
        for (uint64_t edits = random_bits(&random) % 4; edits > 0; edits--)
            text[random_bits(&random) % length] = pieces[random_bits(&random) % (sizeof pieces - 1)];
        Color color = 0, in_capitals = 0;
        bool valid = color_parse(text, length, &color);
        for (size_t at = 0; at < length; at++)
            if (text[at] >= 'a' && text[at] <= 'z') text[at] ^= 0x20;
        assert_int_equal(color_parse(text, length, &in_capitals), valid);
        assert_int_equal(in_capitals, color);
        accepted += valid;
        free(text);
    }
    assert_in_range(accepted, 20000, 180000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_css_form),
        cmocka_unit_test(finds_every_name),
        cmocka_unit_test(refuses_what_is_no_colour),
        cmocka_unit_test(any_colour_survives_being_written_out),
        cmocka_unit_test(mangled_text_reads_the_same_in_either_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
