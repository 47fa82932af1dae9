#include "sample_frames.h"
#include "unit.h"

#include "app/display.h"
#include "base/random.h"
#include "render/frame/mipmaps.h"

static DrawFrame frame;

static DrawInstance *add_sized(DrawRegion region, float width, float height) {
    DrawInstance *instance = add_image(&frame, region, 0, 0);
    instance->width = width;
    instance->height = height;
    return instance;
}

static const Bitmap *bitmap_of(size_t instance) {
    return frame.regions.items[frame.instances.items[instance].region].bitmap;
}

TEST(fine_detail_averages_out_and_the_next_frame_stays_out) {
    Bitmap sheet = plain_bitmap(700, 400, RED);
    for (int y = 0; y < 400; y++)
        for (int x = 101; x < 614; x++) sheet.pixels[y * 700 + x] = x % 4 ? COLOR_BLACK : GREEN;
    begin_frame(&frame, BLUE);
    add_sized((DrawRegion){&sheet, 101, 0, 513, 400}, 21, 130);
    static uint32_t screen[AREA];
    display_capture(NULL, &frame, screen);
    for (int i = 0; i < 21 * 130; i++) {
        uint32_t pixel = screen[i / 21 * WIDTH + i % 21];
        assert_int_equal(pixel & 0xff00ff, 0);
        assert_in_range(pixel >> 8 & 255, 64 - 14, 64 + 14);
    }
    free(sheet.pixels);
}

TEST(copies_are_shared_and_follow_their_image) {
    Bitmap bitmap = plain_bitmap(64, 64, RED);
    Mipmaps mipmaps = {0};
    for (int round = 0; round < 2; round++) {
        begin_frame(&frame, BLUE);
        add_sized(whole(&bitmap), 10, 10);
        add_sized(whole(&bitmap), 11, 9);
        add_sized(whole(&bitmap), 32, 32);
        begin_run(&frame, UNCLIPPED, NEAREST);
        add_sized(whole(&bitmap), 10, 10);
        mipmaps_apply(&mipmaps, &frame);
        assert_int_equal(bitmap_of(0)->width, 16);
        assert_int_equal(bitmap_of(0)->pixels[0], round ? GREEN : RED);
        assert_ptr_equal(bitmap_of(1), bitmap_of(0));
        assert_ptr_equal(bitmap_of(2), &bitmap);
        assert_ptr_equal(bitmap_of(3), &bitmap);
        for (int i = 0; i < 64 * 64; i++) bitmap.pixels[i] = GREEN;
        bitmap.revision++;
    }
    mipmaps_free(&mipmaps);
    free(bitmap.pixels);
}

/* Sizes go in halves of a pixel, which fall on the edges between levels. */
TEST(an_image_gets_its_level_whatever_was_drawn_before_it) {
    enum { COUNT = 2000 };
    Bitmap bitmap = plain_bitmap(37, 64, RED);
    const DrawRegion regions[] = {whole(&bitmap), {&bitmap, 3, 0, 1, 21}};
    Random dice = {7};
    begin_frame(&frame, BLUE);
    for (size_t i = 0; i < COUNT; i++) {
        DrawInstance *image = add_sized(regions[i / 50 % 2], (float)(random_bits(&dice) % 48 + 1) / 2,
                                        (float)(random_bits(&dice) % 70 + 1) / 2);
        image->region = (uint32_t)(i / 50 % 2 * 50);
    }
    Mipmaps mipmaps = {0};
    mipmaps_apply(&mipmaps, &frame);
    for (size_t i = 0; i < COUNT; i++) {
        const DrawInstance *image = &frame.instances.items[i];
        DrawRegion expected = regions[i / 50 % 2], found = frame.regions.items[image->region];
        while (expected.width > 1 && (float)expected.width > 2 * image->width)
            expected.width -= expected.width / 2;
        while (expected.height > 1 && (float)expected.height > 2 * image->height)
            expected.height -= expected.height / 2;
        assert_int_equal(found.width, expected.width);
        assert_int_equal(found.height, expected.height);
    }
    mipmaps_free(&mipmaps);
    free(bitmap.pixels);
}

TEST(copies_that_fall_out_of_use_are_dropped) {
    Bitmap bitmap = plain_bitmap(1200, 512, RED);
    Mipmaps mipmaps = {0};
    for (int x = 0; x < 100; x++) {
        begin_frame(&frame, BLUE);
        add_sized((DrawRegion){&bitmap, x, 0, 1024, 512}, 500, 250);
        mipmaps_apply(&mipmaps, &frame);
        assert_int_equal(bitmap_of(0)->pixels[0], RED);
        assert_in_range(mipmaps.count, 1, 40);
    }
    mipmaps_free(&mipmaps);
    free(bitmap.pixels);
}

TEST(a_target_is_not_copied_before_it_is_painted) {
    Bitmap image = plain_bitmap(64, 64, RED);
    frame_begin(&frame, WIDTH, HEIGHT);
    frame_add_pass(&frame, (DrawPass){&image, {0, 0, 64, 64}, .clear_color = GREEN});
    frame_add_pass(&frame, (DrawPass){.viewport = UNCLIPPED});
    begin_run(&frame, UNCLIPPED, NORMAL);
    add_sized(whole(&image), 10, 10);
    static uint32_t screen[AREA];
    display_capture(NULL, &frame, screen);
    assert_int_equal(screen[0], GREEN);
    free(image.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fine_detail_averages_out_and_the_next_frame_stays_out),
        cmocka_unit_test(copies_are_shared_and_follow_their_image),
        cmocka_unit_test(an_image_gets_its_level_whatever_was_drawn_before_it),
        cmocka_unit_test(copies_that_fall_out_of_use_are_dropped),
        cmocka_unit_test(a_target_is_not_copied_before_it_is_painted),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    frame_free(&frame);
    return failures;
}
