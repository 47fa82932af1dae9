/* What frame.h promises, as tests that each renderer's program runs. */
#pragma once

#include "sample_frames.h"
#include "unit.h"

static DrawFrame frame;
static uint32_t screen[AREA];

/* Draws `frame` into `screen`. The including program defines it. */
static void render(void);

static void begin(Color background) {
    begin_frame(&frame, background);
}

static uint32_t pixel_at(int x, int y) {
    return screen[y * WIDTH + x];
}

static int count_of(uint32_t pixel) {
    int count = 0;
    for (int i = 0; i < AREA; i++) count += screen[i] == pixel;
    return count;
}

/* The area that white paint on black covers. */
static double painted_area(void) {
    double area = 0;
    for (int i = 0; i < AREA; i++) area += (screen[i] & 255) / 255.0;
    return area;
}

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

static void add_cover(Color color) {
    add_shape(&frame, DRAW_RECTANGLE, -500, -500, 1000, 1000, color);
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

static void begin_image_pass(Bitmap *image, PassStart start, Color color) {
    frame_add_pass(&frame,
                   (DrawPass){image, {0, 0, image->width, image->height}, start, .clear_color = color});
    begin_run(&frame, UNCLIPPED, NORMAL);
}

static void begin_screen_pass(PassStart start, Color color) {
    frame_add_pass(&frame, (DrawPass){NULL, UNCLIPPED, start, .clear_color = color});
    begin_run(&frame, UNCLIPPED, NORMAL);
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

static double glow_at(const DrawInstance *light, int x, int y) {
    double radius = light->width / 2.0,
           part = hypot(x + 0.5 - light->left - radius, y + 0.5 - light->top - radius) / radius;
    return part < 1 ? pow(1 - part * part, 2) : 0;
}

TEST(what_lies_behind_is_multiplied_by_the_ambient_light_plus_the_lights) {
    const Color world = 0xffe0c080, ambient = 0xff102040;
    begin(RED);
    add_cover(world);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_AMBIENT});
    add_shape(&frame, DRAW_RECTANGLE, 0, 0, WIDTH, HEIGHT, ambient);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_LIGHT});
    add_shape(&frame, DRAW_ELLIPSE, 10.3F, -20, 140, 140, 0xffff8020)->flags = DRAW_GLOW;
    DrawInstance *cut =
        add_polygon(&frame, (DrawPoint[]){{0, 0}, {130, 0}, {130, 200}, {0, 200}}, 4, 0xffa0ffff);
    *cut = (DrawInstance){50, 10, 120, 120, .color = cut->color, .shape = DRAW_POLYGON, .flags = DRAW_GLOW};
    begin_run(&frame, UNCLIPPED, NORMAL);
    add_shape(&frame, DRAW_RECTANGLE, 0, HEIGHT - 10, WIDTH, 10, GREEN);
    render();
    assert_int_equal(count_of(GREEN), WIDTH * 10);
    const DrawInstance *lights = &frame.instances.items[2];
    for (int i = 0; i < AREA - WIDTH * 10; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        for (int shift = 0; shift < 24; shift += 8) {
            double sum = channel_of(ambient, shift) +
                         channel_of(lights[0].color, shift) * glow_at(&lights[0], x, y) +
                         (x < 130 ? channel_of(lights[1].color, shift) * glow_at(&lights[1], x, y) : 0);
            assert_float_equal(channel_of(screen[i], shift), (channel_of(world, shift) * lesser(sum, 1)),
                               (1.5 / 255));
        }
    }
}

#define RENDERER_CONTRACT_TESTS                                                                 \
    cmocka_unit_test(curves_and_turned_edges_are_antialiased),                                  \
        cmocka_unit_test(a_concave_polygon_that_leaves_the_target_keeps_its_shape),             \
        cmocka_unit_test(every_blend_mode_and_flash_follows_its_formula),                       \
        cmocka_unit_test(erasing_takes_alpha_from_an_image_and_multiplying_keeps_it),           \
        cmocka_unit_test(what_lies_behind_is_multiplied_by_the_ambient_light_plus_the_lights),  \
        cmocka_unit_test(a_polygon_that_overlaps_itself_is_painted_once),                       \
        cmocka_unit_test(shapes_thinner_than_a_pixel_fade_and_do_not_vanish),                   \
        cmocka_unit_test(an_outline_lies_inside_its_box),                                       \
        cmocka_unit_test(alpha_blends_and_additive_paint_saturates),                            \
        cmocka_unit_test(an_unscaled_image_snaps_to_whole_pixels),                              \
        cmocka_unit_test(flips_apply_before_a_clockwise_turn),                                  \
        cmocka_unit_test(enlarging_is_smooth_or_blocky_as_asked),                               \
        cmocka_unit_test(a_neighbouring_frame_never_bleeds),                                    \
        cmocka_unit_test(abutting_tiles_leave_no_seam_at_any_zoom),                             \
        cmocka_unit_test(huge_shapes_fill_the_target_and_far_ones_miss_it),                     \
        cmocka_unit_test(a_changed_bitmap_is_drawn_afresh),                                     \
        cmocka_unit_test(a_clip_hides_what_is_outside_it_and_changes_nothing_inside),           \
        cmocka_unit_test(each_run_has_its_own_clip_and_material),                               \
        cmocka_unit_test(a_pass_clears_or_keeps_its_viewport_and_draws_from_its_corner),        \
        cmocka_unit_test(a_later_pass_draws_an_earlier_target_the_right_way_up_with_its_alpha), \
        cmocka_unit_test(each_pass_sees_targets_as_the_passes_before_it_left_them)
