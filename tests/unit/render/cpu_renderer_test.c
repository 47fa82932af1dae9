#include "renderer_contract.h"

#include "app/letterbox.h"
#include "render/cpu/cpu_renderer.h"
#include "render/cpu/painter.h"

#include <pixman.h>
#include <string.h>

/* It keeps `screen` up to date from test to test, so all of them also try the skipping of unchanged tiles. */
static CpuRenderer *renderer;
static const Damage *damage;
static uint32_t other_screen[AREA];

static void render(void) {
    cpu_renderer_start(renderer, &frame, screen, WIDTH, true);
    damage = cpu_renderer_finish(renderer);
}

static void assert_same_when_drawn_afresh(int thread_count, const Painter *painter) {
    memset(other_screen, 0, sizeof other_screen);
    CpuRenderer *fresh = cpu_renderer_create(thread_count, painter);
    cpu_renderer_start(fresh, &frame, other_screen, WIDTH, false);
    cpu_renderer_finish(fresh);
    cpu_renderer_destroy(fresh);
    assert_int_equal(count_differences(screen, other_screen, 0), 0);
}

TEST(every_instruction_set_and_thread_count_gives_the_same_pixels) {
    Random random = {4};
    Bitmap bitmap = noisy_bitmap(&random, 50, 40);
    for (int round = 0; round < 30; round++) {
        begin(random_color(&random));
        for (int i = 0; i < (round % 10 ? 100 : 20000); i++) add_random_instance(&frame, &random, &bitmap);
        if (round % 3 == 0)
            add_random_lighting(&frame, &random, round % 2 ? 20 : 9000); /* Over several slices. */
        for (int i = 0; i < 20; i++) add_random_instance(&frame, &random, &bitmap);
        render();
        for (size_t i = 0; usable_painter(i); i++)
            assert_same_when_drawn_afresh(1 + random_below(&random, 7), usable_painter(i));
    }
    free(bitmap.pixels);
}

/* The translucent rounds overflow the tiles' stacks. */
TEST(skipping_covered_pixels_gives_what_pixman_paints_in_order) {
    Random random = {5};
    Bitmap bitmap = noisy_bitmap(&random, 50, 40);
    pixman_image_t *source = pixman_image_create_bits(PIXMAN_a8r8g8b8, 50, 40, bitmap.pixels, 50 * 4);
    pixman_image_t *target =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, WIDTH, HEIGHT, other_screen, WIDTH * 4);
    for (int round = 0; round < 6; round++) {
        begin(BLUE);
        for (int i = 0; i < AREA; i++) other_screen[i] = BLUE;
        for (int i = 0; i < 1500; i++) {
            int x = random_below(&random, WIDTH + 50) - 50, y = random_below(&random, HEIGHT + 40) - 40;
            int alpha = round && i > 250 * round && i < 1450 ? 1 + random_below(&random, 30) : 255;
            bool adds = random_below(&random, 10) == 0;
            begin_run(&frame, UNCLIPPED, adds ? ADDITIVE : NORMAL);
            DrawInstance *instance = add_image(&frame, whole(&bitmap), (float)x, (float)y);
            instance->color = (Color)alpha << 24 | 0xffffff;
            pixman_image_t *mask =
                pixman_image_create_solid_fill(&(pixman_color_t){.alpha = (uint16_t)(alpha * 257)});
            pixman_image_composite32(adds ? PIXMAN_OP_ADD : PIXMAN_OP_OVER, source, mask, target, 0, 0, 0, 0,
                                     x, y, 50, 40);
            pixman_image_unref(mask);
        }
        render();
        assert_int_equal(count_differences(screen, other_screen, 0), 0);
    }
    pixman_image_unref(source);
    pixman_image_unref(target);
    free(bitmap.pixels);
}

TEST(only_the_tiles_that_change_are_repainted) {
    begin(COLOR_WHITE);
    add_shape(&frame, DRAW_ELLIPSE, 0, 0, WIDTH, HEIGHT, RED);
    DrawInstance *mover = add_shape(&frame, DRAW_RECTANGLE, 70, 70, 10, 10, BLUE);
    render();
    render();
    assert_int_equal(damage->count, 0);
    mover->left = 140;
    render();
    assert_int_equal(damage->count, 1);
    assert_memory_equal(damage->items, &((PixelBox){64, 64, 192, 128}), sizeof(PixelBox));
    assert_same_when_drawn_afresh(1, NULL);
}

TEST(a_frame_after_any_edit_equals_one_drawn_afresh) {
    Random random = {6};
    Bitmap bitmap = noisy_bitmap(&random, 30, 30);
    begin(COLOR_WHITE);
    for (int i = 0; i < 30; i++) add_random_instance(&frame, &random, &bitmap);
    for (int round = 0; round < 300; round++) {
        DrawInstance *a = &frame.instances.items[random_below(&random, 30)],
                     *b = &frame.instances.items[random_below(&random, 30)], kept = *a;
        DrawRun *run = &frame.runs.items[random_below(&random, (int)frame.runs.count)];
        switch (round % 13) {
        case 0: *a = *b, *b = kept; break;
        case 1: a->color = random_color(&random); break;
        case 2: a->top += 0.3F; break;
        case 3: a->rotation += 0.1F; break;
        case 4: run->material.blend = (uint16_t)random_below(&random, BLEND_ERASE); break;
        case 5: frame.points.items[random_below(&random, (int)frame.points.count)].x += 2; break;
        case 6: run->material.filter ^= 1; break;
        case 7: run->clip = random_box(&random, WIDTH, HEIGHT); break;
        case 8: run->material.flash = random_color(&random); break;
        case 9: a->roundness = (uint16_t)random_bits(&random); break;
        case 10: run->material.mask = add_random_mask(&frame, &random); break;
        case 11: frame.masks.items[random_below(&random, (int)frame.masks.count)].center_x += 3; break;
        default: bitmap.pixels[random_below(&random, 900)] = RED, bitmap.revision++;
        }
        render();
        assert_same_when_drawn_afresh(1, NULL);
    }
    free(bitmap.pixels);
}

/* Every other frame is the same plain one, whose tiles must not be taken for still there. */
TEST(any_passes_give_the_same_pixels_at_any_thread_count_and_after_any_frame) {
    Random random = {11};
    Bitmap bitmap = noisy_bitmap(&random, 30, 30), image = plain_bitmap(150, 90, 0);
    for (int round = 0; round < 60; round++) {
        begin(RED);
        if (round % 2) make_random_passes(&frame, &random, &bitmap, &image);
        render();
        for (size_t i = 0; usable_painter(i); i++)
            assert_same_when_drawn_afresh(1 + random_below(&random, 7), usable_painter(i));
    }
    free(bitmap.pixels);
    free(image.pixels);
}

TEST(a_light_that_moves_within_its_outline_is_repainted) {
    begin(COLOR_WHITE);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_AMBIENT});
    add_shape(&frame, DRAW_RECTANGLE, 0, 0, WIDTH, HEIGHT, COLOR_BLACK);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_LIGHT});
    DrawInstance *light = add_polygon(&frame, (DrawPoint[]){{0, 0}, {60, 0}, {0, 60}}, 3, RED);
    light->flags = DRAW_GLOW;
    light->width = light->height = 40;
    render();
    light->left = 5;
    render();
    assert_int_equal(damage->count, 1);
    assert_same_when_drawn_afresh(1, NULL);
}

TEST(a_letterboxed_frame_repaints_only_the_tiles_that_change) {
    const DisplayMode mode = {.canvas_width = 100, .canvas_height = 100, .pixel_art = true};
    for (int round = 0; round < 2; round++) {
        letterbox_begin_frame(&mode, (PixelSize){WIDTH, HEIGHT}, RED, &frame);
        begin_run(&frame, UNCLIPPED, NORMAL);
        add_shape(&frame, DRAW_RECTANGLE, 90, (float)round, 30, 10, BLUE);
        render();
        assert_int_equal(count_of(COLOR_BLACK), AREA - 100 * 100);
        assert_int_equal(count_of(BLUE), 10 * 10);
    }
    assert_int_equal(damage->count, 1);
    assert_memory_equal(damage->items, &((PixelBox){51 + 64, 20, 151, 20 + 64}), sizeof(PixelBox));
}

TEST(extreme_numbers_are_drawn_alike_by_every_instruction_set) {
    const float numbers[] = {0,    -1,    1e-40F, 1e-9F,  0.5F,  4194303.5F, -4194304,
                             3e9F, -3e9F, 1e18F,  -1e18F, 3e38F, INFINITY,   NAN};
    Random random = {7};
    Bitmap bitmap = noisy_bitmap(&random, 9, 9);
    for (int round = 0; round < 400; round++) {
        begin(COLOR_WHITE);
        add_random_instance(&frame, &random, &bitmap);
        DrawInstance *instance = frame.instances.items;
        float *fields[] = {&instance->left, &instance->top, &instance->width, &instance->height,
                           &instance->rotation};
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            float *field = instance->shape == DRAW_POLYGON
                               ? (i % 2 ? &frame.points.items[i / 2].y : &frame.points.items[i / 2].x)
                               : fields[i];
            if (random_below(&random, 3) == 0) *field = numbers[random_below(&random, COUNT_OF(numbers))];
        }
        render();
        for (size_t i = 1; usable_painter(i); i++) assert_same_when_drawn_afresh(1, usable_painter(i));
    }
    free(bitmap.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RENDERER_CONTRACT_TESTS,
        cmocka_unit_test(every_instruction_set_and_thread_count_gives_the_same_pixels),
        cmocka_unit_test(skipping_covered_pixels_gives_what_pixman_paints_in_order),
        cmocka_unit_test(only_the_tiles_that_change_are_repainted),
        cmocka_unit_test(a_frame_after_any_edit_equals_one_drawn_afresh),
        cmocka_unit_test(any_passes_give_the_same_pixels_at_any_thread_count_and_after_any_frame),
        cmocka_unit_test(a_light_that_moves_within_its_outline_is_repainted),
        cmocka_unit_test(a_letterboxed_frame_repaints_only_the_tiles_that_change),
        cmocka_unit_test(extreme_numbers_are_drawn_alike_by_every_instruction_set),
    };
    renderer = cpu_renderer_create(2, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    cpu_renderer_destroy(renderer);
    frame_free(&frame);
    return failures;
}
