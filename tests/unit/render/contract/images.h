/* How images are placed and sampled. */
#pragma once

#include "screen.h"

TEST(an_unscaled_image_snaps_to_whole_pixels) {
    Bitmap bitmap = noisy_bitmap(&(Random){1}, 70, 9);
    begin(COLOR_BLACK);
    add_image(&frame, whole(&bitmap), 30.5F, 60.49F);
    render();
    for (int i = 0; i < 70 * 9; i++)
        assert_int_equal(pixel_at(31 + i % 70, 60 + i / 70), bitmap.pixels[i] | COLOR_BLACK);
    free(bitmap.pixels);
}

TEST(flips_apply_before_a_clockwise_turn) {
    Bitmap bitmap = plain_bitmap(4, 2, RED);
    bitmap.pixels[0] = GREEN;
    const struct {
        int flags, quarters, x, y;
    } cases[] = {{0, 0, 10, 10},           {DRAW_FLIP_X, 0, 13, 10}, {DRAW_FLIP_Y, 0, 10, 11}, {0, 1, 12, 9},
                 {DRAW_FLIP_X, 1, 12, 12}, {0, 2, 13, 11},           {DRAW_FLIP_Y, 3, 12, 12}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(COLOR_BLACK);
        DrawInstance *instance = add_image(&frame, whole(&bitmap), 10, 10);
        instance->flags = (uint8_t)cases[i].flags;
        instance->rotation = (float)(cases[i].quarters * PI / 2);
        render();
        assert_int_equal(pixel_at(cases[i].x, cases[i].y), GREEN);
        assert_int_equal(count_of(RED), 7);
    }
    free(bitmap.pixels);
}

TEST(enlarging_is_smooth_or_blocky_as_asked) {
    Bitmap bitmap = plain_bitmap(2, 1, COLOR_BLACK);
    bitmap.pixels[1] = COLOR_WHITE;
    begin(BLUE);
    add_image(&frame, whole(&bitmap), 0, 0)->width = 200;
    begin_run(&frame, UNCLIPPED, NEAREST);
    add_image(&frame, whole(&bitmap), 0.3F, 1)->width = 200;
    render();
    for (int x = 0; x < 200; x++) {
        assert_float_equal((pixel_at(x, 0) & 255), (clamp((x - 49.5) / 100, 0, 1) * 255), 2);
        assert_int_equal(pixel_at(x, 1), x < 100 ? COLOR_BLACK : COLOR_WHITE);
    }
    free(bitmap.pixels);
}

TEST(a_neighbouring_frame_never_bleeds) {
    Random random = {2};
    Bitmap sheet = plain_bitmap(24, 24, RED);
    for (int i = 0; i < 64; i++) sheet.pixels[(8 + i / 8) * 24 + 8 + i % 8] = GREEN;
    for (int round = 0; round < 40; round++) {
        begin(COLOR_BLACK);
        begin_run(&frame, UNCLIPPED, round & 2 ? NEAREST : NORMAL);
        DrawRegion region = {&sheet, 8, 8, 1 + random_below(&random, 8), round % 3 ? 8 : 1};
        DrawInstance *instance =
            add_image(&frame, region, random_float(&random, 0, 90), random_float(&random, 0, 60));
        instance->width = random_float(&random, 2, 100);
        instance->height = random_float(&random, 2, 100);
        instance->rotation = round % 2 ? random_float(&random, -PI, PI) : 0;
        instance->flags = (uint8_t)(random_bits(&random) & (DRAW_FLIP_X | DRAW_FLIP_Y));
        render();
        assert_true(count_of(GREEN) > 0);
        for (int i = 0; i < AREA; i++) assert_int_equal(screen[i] & 0xff0000, 0);
    }
    free(sheet.pixels);
}

TEST(abutting_tiles_leave_no_seam_at_any_zoom) {
    Random random = {3};
    Bitmap tile = plain_bitmap(16, 16, GREEN);
    for (int round = 0; round < 60; round++) {
        double size = round % 4 ? 1.6 * (3 + random_below(&random, 30)) : 16,
               start = -0.1 * random_below(&random, 100);
        begin(RED);
        begin_run(&frame, UNCLIPPED, round % 3 ? NORMAL : NEAREST);
        for (int row = 0; start + row * size < HEIGHT; row++) {
            for (int column = 0; start + column * size < WIDTH; column++) {
                DrawInstance *instance = add_image(&frame, whole(&tile), (float)(start + column * size),
                                                   (float)(start + row * size));
                instance->width = instance->height = (float)size;
                instance->rotation = (float)(random_below(&random, 4) * PI / 2);
                if (round % 5 == 0)
                    *instance = (DrawInstance){instance->left, instance->top, (float)size, (float)size,
                                               .color = GREEN};
            }
        }
        render();
        assert_int_equal(count_of(GREEN), AREA);
    }
    free(tile.pixels);
}

TEST(a_changed_bitmap_is_drawn_afresh) {
    Bitmap bitmap = plain_bitmap(40, 40, RED);
    const struct {
        int size;
        uint32_t color;
    } versions[] = {{20, RED}, {20, GREEN}, {40, BLUE}, {10, RED}};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        bitmap.width = bitmap.height = versions[i].size;
        bitmap.revision++;
        for (int n = 0; n < 40 * 40; n++) bitmap.pixels[n] = versions[i].color;
        begin(COLOR_BLACK);
        add_image(&frame, whole(&bitmap), 5, 5);
        render();
        assert_int_equal(count_of(versions[i].color), versions[i].size * versions[i].size);
    }
    free(bitmap.pixels);
}

#define CONTRACT_OF_IMAGES                                          \
    cmocka_unit_test(an_unscaled_image_snaps_to_whole_pixels),      \
        cmocka_unit_test(flips_apply_before_a_clockwise_turn),      \
        cmocka_unit_test(enlarging_is_smooth_or_blocky_as_asked),   \
        cmocka_unit_test(a_neighbouring_frame_never_bleeds),        \
        cmocka_unit_test(abutting_tiles_leave_no_seam_at_any_zoom), \
        cmocka_unit_test(a_changed_bitmap_is_drawn_afresh)
