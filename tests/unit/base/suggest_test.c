#include "base/array.h"
#include "base/suggest.h"
#include "unit.h"

static const char *const names[] = {"x", "altura", "anchura", "radio", "relleno"};

static const char *nearest(const char *word) {
    return suggest_nearest(word, names, COUNT_OF(names));
}

TEST(finds_the_word_behind_each_kind_of_slip) {
    const char *slips[] = {"anchra", "anchuraa", "anchure", "acnhura", "ANCHURA", "ancura"};
    for (size_t i = 0; i < COUNT_OF(slips); i++) assert_string_equal(nearest(slips[i]), "anchura");
}

TEST(suggests_nothing_for_an_unrelated_word) {
    assert_null(nearest("velocity"));
    assert_null(nearest("q"));
    assert_null(nearest(""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_word_behind_each_kind_of_slip),
        cmocka_unit_test(suggests_nothing_for_an_unrelated_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
