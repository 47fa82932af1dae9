#include "unit.h"

#include "assets/glsl.h"
#include "assets/shader_file.h"
#include "base/array.h"
#include "base/random.h"

#include <stdio.h>

static const char *explained(const char *log) {
    static Error error;
    glsl_explain_log(log, "a.glsl", 6, 20, &error);
    return error.message;
}

TEST(each_drivers_log_gives_the_files_line) {
    assert_string_equal(
        explained("0:8(2): warning: unused\n0:18(9): error: `x' undeclared\n0:19(1): error: more"),
        "a.glsl:12: `x' undeclared");
    assert_string_equal(explained("0:7(1): preprocessor error: Unterminated #if\n"),
                        "a.glsl:1: Unterminated #if");
    assert_string_equal(
        explained("0(9) : warning C7050: early\n0(18) : error C1503: undefined variable \"x\"\r\n"),
        "a.glsl:12: undefined variable \"x\"");
    assert_string_equal(explained("WARNING: 0:7: 'y' : old\nERROR: 0:18: 'x' : undeclared identifier\n"),
                        "a.glsl:12: 'x' : undeclared identifier");
}

TEST(an_error_outside_the_file_or_with_no_place_still_names_it) {
    assert_string_equal(explained("0:28(1): error: syntax error"), "a.glsl:20: syntax error");
    assert_string_equal(explained("\nerror: too many uniforms\nmore"),
                        "a.glsl: OpenGL refuses it: error: too many uniforms");
}

TEST(any_jumble_of_tokens_is_parsed_or_refused_with_a_line) {
    static const char *const words[] = {"uniform ",   "uniform float ",
                                        "mat4 ",      "sampler2D ",
                                        "a",          "N",
                                        "tiempo",     "[",
                                        "]",          "(",
                                        ")",          ",",
                                        ";",          "=",
                                        "*",          "-",
                                        "9",          "99999999999999999999",
                                        "#define N ", "#extension ",
                                        "#",          "const int ",
                                        "precision ", "\n",
                                        "\r",         "\\",
                                        "/",          "efecto",
                                        " "};
    Random random = {5};
    int parsed = 0;
    for (int round = 0; round < 20000; round++) {
        char text[512] = "efecto ";
        for (uint64_t left = random_bits(&random) % 20, at = strlen(text); left > 0; left--)
            at += (size_t)snprintf(text + at, sizeof text - at, "%s",
                                   words[random_bits(&random) % COUNT_OF(words)]);
        ShaderFile file = {0};
        Error error;
        if (shader_file_parse(&file, "a.glsl", text, strlen(text), &error))
            parsed++;
        else
            assert_memory_equal(error.message, "a.glsl:", 7);
        shader_file_dispose(&file);
    }
    assert_in_range(parsed, 1000, 19000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_drivers_log_gives_the_files_line),
        cmocka_unit_test(an_error_outside_the_file_or_with_no_place_still_names_it),
        cmocka_unit_test(any_jumble_of_tokens_is_parsed_or_refused_with_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
