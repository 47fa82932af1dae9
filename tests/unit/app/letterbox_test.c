#include "unit.h"

#include "app/letterbox.h"

static const DisplayMode fixed = {.canvas_width = 400, .canvas_height = 300};
static const DisplayMode pixel_art = {.canvas_width = 320, .canvas_height = 180, .pixel_art = true};

static void assert_viewport(const DisplayMode *mode, PixelSize window, PixelBox expected) {
    PixelBox viewport = letterbox_viewport(mode, window);
    assert_memory_equal(&viewport, &expected, sizeof expected);
}

TEST(the_canvas_is_centred_at_the_largest_size_that_fits) {
    assert_viewport(&fixed, (PixelSize){1000, 600}, (PixelBox){100, 0, 900, 600});
    assert_viewport(&fixed, (PixelSize){200, 350}, (PixelBox){0, 100, 200, 250});
    assert_viewport(&fixed, (PixelSize){1, 1}, (PixelBox){0, 0, 1, 1});
}

TEST(pixel_art_grows_by_whole_steps_and_still_shrinks_to_fit) {
    assert_viewport(&pixel_art, (PixelSize){900, 500}, (PixelBox){130, 70, 770, 430});
    assert_viewport(&pixel_art, (PixelSize){160, 90}, (PixelBox){0, 0, 160, 90});
}

TEST(a_click_maps_to_the_same_place_at_any_pixel_density) {
    for (int density = 1; density <= 3; density++) {
        Vector point = letterbox_to_canvas(&fixed, (PixelSize){1000, 600},
                                           (PixelSize){1000 * density, 600 * density}, (Vector){300, 100});
        assert_float_equal(point.x, 100, 1e-6);
        assert_float_equal(point.y, 50, 1e-6);
    }
}

TEST(a_window_opens_no_larger_than_the_desktop) {
    assert_int_equal(letterbox_window_size(&fixed, (PixelSize){1920, 1080}).width, 400);
    assert_int_equal(letterbox_window_size(&fixed, (PixelSize){1920, 150}).width, 200);
    assert_int_equal(letterbox_window_size(&pixel_art, (PixelSize){1920, 1080}).width, 1280);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_canvas_is_centred_at_the_largest_size_that_fits),
        cmocka_unit_test(pixel_art_grows_by_whole_steps_and_still_shrinks_to_fit),
        cmocka_unit_test(a_click_maps_to_the_same_place_at_any_pixel_density),
        cmocka_unit_test(a_window_opens_no_larger_than_the_desktop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
