#include "scratch.h"

#include "assets/image.h"

enum { QUARTER = CACHE_UNUSED_BYTES / 4 };

/* A file of one digit, which claims to take that many quarters of the cache. */
typedef struct Digit {
    int value;
    bool busy;
} Digit;

static int loads, disposals;

static bool load_digit(void *asset, const char *path, FileData *data, Error *error) {
    if (data->size != 1) return error_set(error, "%s is no digit", path);
    ((Digit *)asset)->value = data->bytes[0] - '0';
    loads++;
    return true;
}

static void dispose_digit(__attribute__((unused)) void *asset) {
    disposals++;
}

static size_t digit_bytes(const void *asset) {
    return (size_t)((const Digit *)asset)->value * QUARTER;
}

static bool digit_is_busy(const void *asset) {
    return ((const Digit *)asset)->busy;
}

static const AssetKind digit_kind = {sizeof(Digit), load_digit, dispose_digit, digit_bytes,
                                     .is_busy = digit_is_busy};

static Digit *get(const char *path) {
    Digit *digit = cache_get(&digit_kind, path, &(Error){0});
    assert_non_null(digit);
    return digit;
}

static Digit *hold(const char *path) {
    Digit *digit = get(path);
    cache_retain(digit);
    return digit;
}

static bool is_cached(const char *path) {
    int before = loads;
    get(path);
    return loads == before;
}

static int set_up(void **state) {
    loads = disposals = 0;
    cache_observe(NULL);
    if (scratch_open(state) != 0) return 1;
    in_scratch("for name in a b c d e f; do printf 1 > $name; done; printf 5 > huge");
    return 0;
}

TEST(holds_one_copy_and_reloads_it_in_place) {
    Error error;
    const Digit *digit = hold("./a");
    assert_ptr_equal(digit, get("b/../a"));
    assert_string_equal(cache_path_of(digit), "a");
    in_scratch("printf 2 > a");
    assert_true(cache_reload(scratch_path("a"), &error));
    in_scratch("printf bad > a");
    assert_false(cache_reload("a", &error));
    assert_int_equal(digit->value, 2);
    assert_int_equal(cache_held_bytes(), 2 * QUARTER);
}

TEST(keeps_many_files_apart_and_only_the_latest_of_them) {
    enum { COUNT = CACHE_UNUSED_COUNT + 100 };
    char name[64];
    snprintf(name, sizeof name, "for n in $(seq %d); do printf 0 > $n; done", COUNT);
    in_scratch(name);
    for (int i = 0; i < 2 * COUNT; i++) {
        snprintf(name, sizeof name, "./%d", i % COUNT + 1);
        assert_string_equal(cache_path_of(get(name)), name + 2);
    }
    assert_int_equal(loads, COUNT);
    cache_trim();
    assert_int_equal(disposals, 100);
    assert_true(is_cached("./101"));
    assert_false(is_cached("./100"));
}

TEST(frees_nothing_that_is_held_or_busy) {
    const Digit *held = hold("huge");
    cache_retain(held);
    cache_release(held);
    assert_int_equal(cache_trim(), 0);
    get("huge")->busy = true;
    cache_release(held);
    assert_int_equal(cache_trim(), 0);
    get("huge")->busy = false;
    assert_int_equal(cache_trim(), 5 * QUARTER);
    assert_int_equal(disposals, 1);
}

TEST(frees_what_was_released_longest_ago) {
    const Digit *lasting = hold("a");
    for (const char *name = "bcde"; *name; name++) {
        cache_release(hold((char[]){*name, 0}));
        assert_int_equal(cache_trim(), 0);
    }
    cache_release(lasting);
    assert_int_equal(cache_trim(), QUARTER);
    assert_true(is_cached("a") && is_cached("c"));
    assert_false(is_cached("b"));
}

TEST(of_those_released_together_keeps_the_last_asked_for) {
    const Digit *digits[] = {hold("a"), hold("b"), hold("c"), hold("d"), hold("e")};
    cache_trim();
    for (size_t i = COUNT_OF(digits); i-- > 0;) cache_release(digits[i]);
    assert_int_equal(cache_trim(), QUARTER);
    assert_true(is_cached("e"));
    assert_false(is_cached("a"));
}

TEST(an_asset_too_large_to_keep_pushes_out_no_other) {
    get("a");
    get("huge");
    assert_int_equal(cache_trim(), 5 * QUARTER);
    assert_true(is_cached("a"));
}

TEST(making_room_frees_only_as_much_as_has_been_added) {
    const Digit *before_restart = hold("huge");
    cache_trim();
    cache_release(before_restart);
    assert_int_equal(cache_make_room(), 0);
    hold("a");
    assert_int_equal(cache_make_room(), 5 * QUARTER);
}

static int value_after(const char *command, const char *path) {
    in_scratch(command);
    cache_expire_checks();
    return get(path)->value;
}

TEST(an_asset_held_or_not_follows_its_file_unless_that_is_bad_or_gone) {
    const Digit *held = hold("b");
    get("./a");
    in_scratch("printf 2 > new && mv new a && printf 2 > new && mv new b");
    assert_int_equal(get("a")->value + get("b")->value, 2);
    assert_int_equal(value_after("true", "./a") + get("b")->value, 4);
    assert_true(is_cached("a"));
    assert_int_equal(held->value, 1);
    assert_true(cache_reload("b", &(Error){0}));
    assert_int_equal(held->value, 2);
    assert_int_equal(value_after("printf bad > a", "a"), 2);
    assert_int_equal(value_after("rm a", "a"), 2);
}

static char observed[64];

static void observe(const char *path, bool is_present) {
    size_t length = strlen(observed);
    snprintf(observed + length, sizeof observed - length, "%c%s", is_present ? '+' : '-', path);
}

TEST(a_file_is_reported_gone_with_its_last_asset) {
    const AssetKind other_kind = digit_kind;
    cache_observe(observe);
    const Digit *held = hold("./huge");
    assert_ptr_not_equal(cache_get(&other_kind, "huge", &(Error){0}), held);
    cache_trim();
    assert_string_equal(observed, "+huge+huge");
    cache_release(held);
    cache_trim();
    assert_string_equal(observed, "+huge+huge-huge");
}

TEST(an_image_outlasts_the_drawing_of_its_keyed_copy_and_then_gives_its_id_back) {
    in_scratch("convert -size 4000x3000 xc:red -type bilevel bmp3:large.bmp && convert xc:blue small.png");
    const Bitmap *keyed = image_get_keyed("large.bmp", COLOR_WHITE, &(Error){0});
    assert_non_null(keyed);
    Bitmap was = *keyed;
    cache_retain(image_asset(keyed));
    cache_release(image_asset(keyed));
    bitmap_lock(keyed);
    assert_int_equal(cache_trim(), 0);
    bitmap_unlock(keyed);
    assert_in_range(cache_trim(), 2 * 4000 * 3000 * 4, SIZE_MAX);
    const Bitmap *next = image_get("small.png", &(Error){0});
    assert_int_equal(next->id, was.id);
    assert_int_not_equal(next->revision, was.revision);
}

#define cache_test(name) cmocka_unit_test_setup_teardown(name, set_up, scratch_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        cache_test(holds_one_copy_and_reloads_it_in_place),
        cache_test(keeps_many_files_apart_and_only_the_latest_of_them),
        cache_test(frees_nothing_that_is_held_or_busy),
        cache_test(frees_what_was_released_longest_ago),
        cache_test(of_those_released_together_keeps_the_last_asked_for),
        cache_test(an_asset_too_large_to_keep_pushes_out_no_other),
        cache_test(making_room_frees_only_as_much_as_has_been_added),
        cache_test(an_asset_held_or_not_follows_its_file_unless_that_is_bad_or_gone),
        cache_test(a_file_is_reported_gone_with_its_last_asset),
        cache_test(an_image_outlasts_the_drawing_of_its_keyed_copy_and_then_gives_its_id_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
