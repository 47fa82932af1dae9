/* Blend modes and flashes. */
#pragma once

#include "screen.h"

TEST(alpha_blends_and_additive_paint_saturates) {
    begin(0xff204080);
    add_shape(&frame, DRAW_RECTANGLE, 0, 0, 10, 10, 0x80ff0000);
    begin_run(&frame, UNCLIPPED, ADDITIVE);
    add_shape(&frame, DRAW_RECTANGLE, 10, 0, 20, 10, 0xff1020f0);
    begin_run(&frame, UNCLIPPED, NORMAL);
    add_shape(&frame, DRAW_RECTANGLE, 20, 0, 10, 10, 0x80000000);
    render();
    assert_in_range(pixel_difference(pixel_at(5, 5), 0xff902040), 0, 1);
    assert_int_equal(pixel_at(15, 5), 0xff3060ff);
    assert_in_range(pixel_difference(pixel_at(25, 5), 0xff18307f), 0, 1);
}

/* One channel by the W3C's Compositing and Blending, from colours that are not premultiplied. */
static double composited(BlendMode mode, double source, double alpha, double behind) {
    if (mode == BLEND_ADDITIVE) return lesser(behind + source * alpha, 1);
    double blended = mode == BLEND_MULTIPLY ? source * behind
                     : mode == BLEND_SCREEN ? 1 - (1 - source) * (1 - behind)
                     : mode == BLEND_ERASE  ? 0
                                            : source;
    return blended * alpha + behind * (1 - alpha);
}

static double channel_of(Color color, int shift) {
    return (color >> shift & 255) / 255.0;
}

TEST(every_blend_mode_and_flash_follows_its_formula) {
    Random random = {13};
    Bitmap white = plain_bitmap(8, 8, COLOR_WHITE);
    for (int round = 0; round < 150; round++) {
        Color behind = random_color(&random) | COLOR_BLACK, source = random_color(&random);
        Material material = {(uint16_t)(round % 5), .flash = round % 2 ? random_color(&random) : 0};
        begin(RED);
        add_cover(behind);
        begin_run(&frame, UNCLIPPED, material);
        add_shape(&frame, DRAW_RECTANGLE, 0, 0, 8, 8, source);
        add_image(&frame, whole(&white), 10, 0)->color = source;
        add_polygon(&frame, (DrawPoint[]){{20, 0}, {40, 0}, {20, 20}}, 3, source);
        render();
        for (int shift = 0; shift < 24; shift += 8) {
            double own = channel_of(source, shift), share = channel_of(material.flash, 24);
            double expected =
                composited(material.blend, own + (channel_of(material.flash, shift) - own) * share,
                           channel_of(source, 24), channel_of(behind, shift));
            for (int x = 4; x < 30; x += 10)
                assert_float_equal(channel_of(pixel_at(x, 4), shift), expected, (2.0 / 255));
        }
        assert_int_equal(pixel_at(4, 4) >> 24, 255);
        assert_int_equal(pixel_at(9, 4), behind);
    }
    free(white.pixels);
}

TEST(erasing_takes_alpha_from_an_image_and_multiplying_keeps_it) {
    Bitmap image = plain_bitmap(40, 10, 0);
    frame_begin(&frame, WIDTH, HEIGHT);
    begin_image_pass(&image, PASS_CLEAR, RED);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_ERASE});
    add_shape(&frame, DRAW_RECTANGLE, 0, 0, 20, 10, GREEN);
    add_shape(&frame, DRAW_RECTANGLE, 20, 0, 10, 10, 0x80ffffff);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_MULTIPLY});
    add_shape(&frame, DRAW_RECTANGLE, 0, 0, 10, 10, GREEN);
    begin_screen_pass(PASS_CLEAR, BLUE);
    add_image(&frame, whole(&image), 0, 0);
    render();
    assert_int_equal(pixel_at(5, 5), BLUE);
    assert_int_equal(pixel_at(15, 5), BLUE);
    assert_in_range(pixel_difference(pixel_at(25, 5), 0xff7f0080), 0, 1);
    assert_int_equal(pixel_at(35, 5), RED);
    free(image.pixels);
}

#define CONTRACT_OF_BLENDING                                              \
    cmocka_unit_test(alpha_blends_and_additive_paint_saturates),          \
        cmocka_unit_test(every_blend_mode_and_flash_follows_its_formula), \
        cmocka_unit_test(erasing_takes_alpha_from_an_image_and_multiplying_keeps_it)
