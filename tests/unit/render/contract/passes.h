/* Clips, runs, passes and their targets. */
#pragma once

#include "screen.h"

static bool box_has(PixelBox box, int x, int y) {
    return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
}

/* A polygon's coverage is summed from the clip's edge, so its last bit may differ. */
TEST(a_clip_hides_what_is_outside_it_and_changes_nothing_inside) {
    static uint32_t unclipped[AREA];
    Random random = {10};
    Bitmap bitmap = noisy_bitmap(&random, 50, 40);
    for (int round = 0; round < 20; round++) {
        begin(BLUE);
        for (int i = 0; i < 60; i++) add_random_instance(&frame, &random, &bitmap);
        render();
        memcpy(unclipped, screen, sizeof screen);
        PixelBox clip = round ? random_box(&random, WIDTH, HEIGHT) : (PixelBox){90, 70, 30, 20};
        for (size_t i = 0; i < frame.runs.count; i++) frame.runs.items[i].clip = clip;
        render();
        for (int i = 0; i < AREA; i++) {
            if (box_has(clip, i % WIDTH, i / WIDTH))
                assert_in_range(pixel_difference(screen[i], unclipped[i]), 0, 1);
            else
                assert_int_equal(screen[i], BLUE);
        }
    }
    free(bitmap.pixels);
}

TEST(each_run_has_its_own_clip_and_material) {
    begin(COLOR_BLACK);
    begin_run(&frame, (PixelBox){10, 10, 110, 30}, NORMAL);
    add_cover(RED);
    begin_run(&frame, (PixelBox){100, 20, 120, 100}, ADDITIVE);
    add_cover(GREEN);
    begin_run(&frame, (PixelBox){-50, -50, 15, 15}, NORMAL);
    add_cover(BLUE);
    render();
    assert_int_equal(count_of(RED | GREEN), 10 * 10);
    assert_int_equal(count_of(RED), 100 * 20 - 10 * 10 - 5 * 5);
    assert_int_equal(count_of(GREEN), 20 * 80 - 10 * 10);
    assert_int_equal(count_of(BLUE), 15 * 15);
    assert_int_equal(pixel_at(100, 20), RED | GREEN);
}

TEST(a_pass_clears_or_keeps_its_viewport_and_draws_from_its_corner) {
    const PixelBox viewport = {30, 10, 130, 80};
    for (int round = 0; round < 4; round++) {
        bool keeps = round % 2;
        begin(RED);
        frame_add_pass(&frame,
                       (DrawPass){NULL, viewport, keeps ? PASS_KEEP : PASS_CLEAR, .clear_color = GREEN});
        begin_run(&frame, (PixelBox){-9, -9, 500, 5}, NORMAL);
        add_shape(&frame, DRAW_RECTANGLE, 2, -20, 300, 300, BLUE);
        render();
        for (int i = 0; i < AREA; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            Color below = box_has(viewport, x, y) && !keeps ? GREEN : RED;
            assert_int_equal(screen[i], box_has((PixelBox){32, 10, 130, 15}, x, y) ? BLUE : below);
        }
    }
}

/* The screen's instances are the same in each round, so only the target's contents change. */
TEST(a_later_pass_draws_an_earlier_target_the_right_way_up_with_its_alpha) {
    Bitmap image = plain_bitmap(70, 40, GREEN);
    for (int round = 0; round < 2; round++) {
        Color mark = round ? RED : GREEN;
        frame_begin(&frame, WIDTH, HEIGHT);
        begin_image_pass(&image, PASS_CLEAR, 0x80ff0000);
        begin_run(&frame, (PixelBox){0, 0, 5, 3}, NORMAL);
        add_cover(mark);
        begin_screen_pass(PASS_CLEAR, BLUE);
        add_image(&frame, whole(&image), 20, 30);
        render();
        assert_int_equal(count_of(mark), 5 * 3);
        assert_int_equal(pixel_at(20, 30), mark);
        assert_in_range(pixel_difference(pixel_at(89, 69), 0xff80007f), 0, 1);
        assert_int_equal(count_of(BLUE), AREA - 70 * 40);
    }
    free(image.pixels);
}

/* `first` has been drawn as an ordinary image before, so a GPU holds it on a shared page. */
TEST(each_pass_sees_targets_as_the_passes_before_it_left_them) {
    Bitmap first = plain_bitmap(10, 10, COLOR_WHITE), second = plain_bitmap(20, 10, COLOR_WHITE);
    Bitmap dot = plain_bitmap(2, 2, GREEN);
    begin(COLOR_BLACK);
    add_image(&frame, whole(&dot), 0, 0);
    add_image(&frame, whole(&first), 0, 0);
    render();
    begin(COLOR_BLACK);
    begin_image_pass(&first, PASS_CLEAR, RED);
    begin_image_pass(&second, PASS_CLEAR, 0);
    add_image(&frame, whole(&first), 0, 0);
    begin_image_pass(&first, PASS_KEEP, BLUE);
    add_image(&frame, whole(&dot), 8, 8);
    begin_screen_pass(PASS_KEEP, BLUE);
    add_image(&frame, whole(&second), 0, 0);
    add_image(&frame, whole(&first), 100, 100);
    render();
    assert_int_equal(count_of(RED), 2 * 100 - 4);
    assert_int_equal(count_of(GREEN), 4);
    assert_int_equal(pixel_at(109, 109), GREEN);
    assert_int_equal(count_of(COLOR_BLACK), AREA - 2 * 100);
    free(first.pixels);
    free(second.pixels);
    free(dot.pixels);
}

#define CONTRACT_OF_PASSES                                                                      \
    cmocka_unit_test(a_clip_hides_what_is_outside_it_and_changes_nothing_inside),               \
        cmocka_unit_test(each_run_has_its_own_clip_and_material),                               \
        cmocka_unit_test(a_pass_clears_or_keeps_its_viewport_and_draws_from_its_corner),        \
        cmocka_unit_test(a_later_pass_draws_an_earlier_target_the_right_way_up_with_its_alpha), \
        cmocka_unit_test(each_pass_sees_targets_as_the_passes_before_it_left_them)
