/* How shapes cover pixels. */
#pragma once

#include "screen.h"

static bool contains(const DrawInstance *instance, double x, double y, double inset) {
    double across = x - instance->left - instance->width / 2.0,
           down = y - instance->top - instance->height / 2.0;
    double cosine = cosf(instance->rotation), sine = sinf(instance->rotation);
    double u = (across * cosine + down * sine) / (instance->width / 2.0 - inset);
    double v = (down * cosine - across * sine) / (instance->height / 2.0 - inset);
    double half_width = instance->width / 2.0 - inset, half_height = instance->height / 2.0 - inset;
    double radius =
        lesser(instance->width, instance->height) / 2 * instance->roundness / FULL_ROUNDNESS - inset;
    double past_x = (fabs(u) - 1) * half_width + radius, past_y = (fabs(v) - 1) * half_height + radius;
    if (radius > 0 && past_x > 0 && past_y > 0) return hypot(past_x, past_y) < radius;
    return instance->shape == DRAW_ELLIPSE ? u * u + v * v < 1 : fabs(u) < 1 && fabs(v) < 1;
}

static int winding_at(double x, double y) {
    int winding = 0;
    for (size_t i = 0; i < frame.points.count; i++) {
        DrawPoint a = frame.points.items[i], b = frame.points.items[(i + 1) % frame.points.count];
        if ((a.y <= y) != (b.y <= y) && a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y) < x)
            winding += b.y > a.y ? 1 : -1;
    }
    return winding;
}

static bool is_inside(const DrawInstance *instance, double x, double y) {
    if (instance->shape == DRAW_POLYGON) return winding_at(x, y) != 0;
    return contains(instance, x, y, 0) &&
           !(instance->flags & DRAW_OUTLINE && contains(instance, x, y, instance->line_width));
}

/* Compares one white instance on black with its true geometry, sampled 64 times in each pixel. */
static void assert_matches_geometry(int tolerance) {
    render();
    for (int i = 0; i < AREA; i++) {
        int x = i % WIDTH, y = i / WIDTH, hits = 0;
        for (int sample = 0; sample < 64; sample++)
            hits +=
                is_inside(frame.instances.items, x + (sample + 0.5) / 64, y + (sample * 27 % 64 + 0.5) / 64);
        if (abs((int)(screen[i] & 255) - hits * 255 / 64) > tolerance)
            fail_msg("(%d, %d) is %u, not %d", x, y, screen[i] & 255, hits * 255 / 64);
    }
}

TEST(curves_and_turned_edges_are_antialiased) {
    const DrawInstance shapes[] = {
        {50.3F, 20.7F, 81, 81, .shape = DRAW_ELLIPSE},
        {-20.5F, 40, 150, 60, 0.4F, .shape = DRAW_ELLIPSE},
        {60.2F, 50.1F, 90, 90, .line_width = 2.5F, .shape = DRAW_ELLIPSE, .flags = DRAW_OUTLINE},
        {40, 40, 120, 50, 0.7F, .shape = DRAW_RECTANGLE},
        {-100, 70, 400, 1.5F, -0.3F, .shape = DRAW_RECTANGLE},
        {40, 40, 120, 50, 2, .line_width = 4, .shape = DRAW_RECTANGLE, .flags = DRAW_OUTLINE},
        {40, 40, 120, 50, .roundness = FULL_ROUNDNESS},
        {40, 40, 120, 50, 0.7F, .roundness = 20000},
        {40, 30, 90, 100, .line_width = 6, .flags = DRAW_OUTLINE, .roundness = 30000},
        {40, 30, 90, 100, 1, .line_width = 12, .flags = DRAW_OUTLINE, .roundness = 9000},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        begin(COLOR_BLACK);
        *add_shape(&frame, DRAW_RECTANGLE, 0, 0, 0, 0, 0) = shapes[i];
        frame.instances.items[0].color = COLOR_WHITE;
        assert_matches_geometry(40);
    }
}

TEST(a_concave_polygon_that_leaves_the_target_keeps_its_shape) {
    const DrawPoint points[] = {{-40.5F, -20}, {100.2F, 60.7F}, {260, 10},
                                {150, 170.5F}, {90, 90},        {20.3F, 130}};
    begin(COLOR_BLACK);
    add_polygon(&frame, points, COUNT_OF(points), COLOR_WHITE);
    assert_matches_geometry(16);
}

TEST(a_polygon_that_overlaps_itself_is_painted_once) {
    const DrawPoint star[] = {{100, 5}, {140, 130}, {35, 52}, {165, 52}, {60, 130}};
    begin(COLOR_BLACK);
    add_polygon(&frame, star, COUNT_OF(star), 0x80ffffff);
    render();
    assert_in_range(pixel_at(100, 75) & 255, 127, 129);
    assert_int_equal(pixel_at(100, 75), pixel_at(100, 30));
}

TEST(shapes_thinner_than_a_pixel_fade_and_do_not_vanish) {
    for (int tenth = 0; tenth < 10; tenth++) {
        begin(COLOR_BLACK);
        add_shape(&frame, DRAW_RECTANGLE, 20 + (float)tenth / 10, 10, 0.25F, 100, COLOR_WHITE);
        render();
        assert_float_equal(painted_area(), 25, 0.5);
    }
}

TEST(an_outline_lies_inside_its_box) {
    begin(COLOR_BLACK);
    DrawInstance *instance = add_shape(&frame, DRAW_RECTANGLE, 10, 20, 100, 50, RED);
    instance->flags = DRAW_OUTLINE;
    instance->line_width = 3;
    render();
    assert_int_equal(count_of(RED), 100 * 50 - 94 * 44);
    assert_int_equal(count_of(RED) + count_of(COLOR_BLACK), AREA);
    assert_int_equal(pixel_at(10, 20), RED);
}

TEST(huge_shapes_fill_the_target_and_far_ones_miss_it) {
    Bitmap bitmap = plain_bitmap(3, 3, GREEN);
    for (int round = 0; round < 24; round++) {
        float size = (float[]){1e5F, 1e9F, 1e18F}[round / 8];
        DrawShape shape = (DrawShape)(round % 4);
        begin(RED);
        for (int far = 0; far < 2; far++) {
            float x = far ? 2 * size : -size / 2;
            const DrawPoint points[] = {{x, x}, {x + size, x}, {x + size / 2, x + size}};
            DrawInstance *instance = shape == DRAW_POLYGON ? add_polygon(&frame, points, 3, 0)
                                                           : add_image(&frame, whole(&bitmap), 0, 0);
            *instance = (DrawInstance){x,
                                       x,
                                       size,
                                       size * 0.9F,
                                       round & 4 ? 0.5F : 0,
                                       far ? BLUE : GREEN,
                                       {instance->region},
                                       .shape = (uint8_t)shape};
        }
        render();
        assert_int_equal(count_of(GREEN), AREA);
    }
    free(bitmap.pixels);
}

#define CONTRACT_OF_SHAPES                                                          \
    cmocka_unit_test(curves_and_turned_edges_are_antialiased),                      \
        cmocka_unit_test(a_concave_polygon_that_leaves_the_target_keeps_its_shape), \
        cmocka_unit_test(a_polygon_that_overlaps_itself_is_painted_once),           \
        cmocka_unit_test(shapes_thinner_than_a_pixel_fade_and_do_not_vanish),       \
        cmocka_unit_test(an_outline_lies_inside_its_box),                           \
        cmocka_unit_test(huge_shapes_fill_the_target_and_far_ones_miss_it)
