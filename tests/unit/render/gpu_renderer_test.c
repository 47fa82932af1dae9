/* Runs on whatever EGL offers without a display: a GPU if there is one, or else Mesa's llvmpipe. */
#include "renderer_contract.h"

#include "app/backend.h"
#include "render/gpu/draw_calls.h"
#include "render/gpu/gl.h"
#include "render/gpu/gpu_renderer.h"

#include <SDL.h>

/* As docs/renderers.md states. */
enum { TOLERANCE = 4, OUTLIERS_ALLOWED = AREA / 1000 };

static GpuRenderer *renderer;

static void render(void) {
    assert_true(gpu_renderer_start(renderer, &frame));
    assert_true(gpu_renderer_finish_into(renderer, screen));
}

static void assert_agrees_with_the_cpu(void) {
    static uint32_t cpu_screen[AREA];
    render();
    cpu_capture(&frame, cpu_screen);
    assert_in_range(count_differences(screen, cpu_screen, TOLERANCE), 0, OUTLIERS_ALLOWED);
}

TEST(any_mix_of_instances_agrees_with_the_cpu_renderer) {
    Random random = {8};
    Bitmap bitmap = noisy_bitmap(&random, 50, 40);
    for (int round = 0; round < 40; round++) {
        begin(random_color(&random));
        for (int i = 0; i < (round ? 100 : 20000); i++) add_random_instance(&frame, &random, &bitmap);
        if (round % 2) add_random_lighting(&frame, &random, round);
        assert_agrees_with_the_cpu();
    }
    free(bitmap.pixels);
}

TEST(any_mix_of_passes_and_clips_agrees_with_the_cpu_renderer) {
    Random random = {12};
    Bitmap bitmap = noisy_bitmap(&random, 50, 40), image = plain_bitmap(150, 90, 0);
    for (int round = 0; round < 60; round++) {
        make_random_passes(&frame, &random, &bitmap, &image);
        assert_agrees_with_the_cpu();
    }
    free(bitmap.pixels);
    free(image.pixels);
}

/* The GPU adds shadows up, so it is darker where the edges of two of them cross one pixel. */
TEST(shadows_agree_with_the_cpu_renderer) {
    Random random = {14};
    for (int round = 0; round < 60; round++) {
        begin_darkness();
        add_lamp(random_float(&random, -60, WIDTH + 60), random_float(&random, -60, HEIGHT + 60),
                 random_float(&random, 20, 400), random_color(&random) | COLOR_BLACK);
        double angle = random_between(&random, 0, 2 * PI);
        for (int i = 0; i < 6; i++) {
            DrawPoint ends[2];
            for (int end = 0; end < 2; end++) {
                double distance = random_between(&random, 8, 150);
                angle += random_between(&random, 0.2, 0.5);
                ends[end] = (DrawPoint){(float)(distance * cos(angle)), (float)(distance * sin(angle))};
            }
            add_wall(ends[0], ends[1]);
        }
        add_wall((DrawPoint){-300, 60}, (DrawPoint){300, random_float(&random, 1, 90)});
        assert_agrees_with_the_cpu();
    }
}

TEST(runs_share_a_draw_call_until_the_clip_changes) {
    enum { COUNT = 300 };
    begin(COLOR_BLACK);
    for (int i = 0; i < COUNT; i++) {
        begin_run(&frame, i < 200 ? UNCLIPPED : (PixelBox){0, 0, 9, 9},
                  (Material[]){NORMAL, ADDITIVE, NEAREST}[i % 3]);
        add_cover(RED);
    }
    static DrawInstance instances[COUNT];
    DrawCalls plan = {0};
    assert_int_equal(draw_calls_begin(&plan, &frame), COUNT);
    draw_calls_write(&plan, instances);
    assert_int_equal(plan.calls.count, 2);
    assert_int_equal(plan.calls.items[0].end, 200);
    draw_calls_free(&plan);
}

/* Every 25th is too large to share a page, so there are more pages than texture units. */
TEST(five_hundred_images_keep_their_order_among_shapes) {
    Random random = {9};
    static Bitmap bitmaps[500];
    begin(COLOR_WHITE);
    for (size_t i = 0; i < COUNT_OF(bitmaps); i++) {
        bitmaps[i] = noisy_bitmap(&random, i % 25 ? 1 + random_below(&random, 40) : 2500,
                                  1 + random_below(&random, 30));
        add_image(&frame, whole(&bitmaps[i]), random_float(&random, -30, WIDTH),
                  random_float(&random, -30, HEIGHT));
        add_random_instance(&frame, &random, &bitmaps[random_below(&random, (int)i + 1)]);
    }
    assert_agrees_with_the_cpu();
    for (size_t i = 0; i < COUNT_OF(bitmaps); i++) free(bitmaps[i].pixels);
}

/* The passing image outgrows its place each screen, until the atlas has to drop pages. */
TEST(images_come_back_after_their_page_is_dropped) {
    Bitmap resting = plain_bitmap(1100, 2, GREEN), steady = plain_bitmap(5, 5, BLUE),
           passing = plain_bitmap(2048, 2048, RED);
    for (int round = 0; round < 20; round++) {
        begin(COLOR_BLACK);
        passing.width--;
        add_image(&frame, whole(&passing), 0, 0);
        add_image(&frame, whole(&steady), 0, 10);
        bool shows_resting = round % 19 == 0;
        if (shows_resting) add_image(&frame, whole(&resting), 0, 0);
        render();
        assert_int_equal(count_of(BLUE), 25);
        assert_int_equal(count_of(GREEN), shows_resting ? 2 * WIDTH : 0);
    }
    free(resting.pixels);
    free(steady.pixels);
    free(passing.pixels);
}

static int texture_count(void) {
    enum { NAMES_TRIED = 2000 };
    GLboolean(APIENTRY * is_texture)(GLuint) = NULL;
    void *address = window_gl_function("glIsTexture");
    memcpy((void *)&is_texture, (const void *)&address, sizeof address);
    int count = 0;
    for (GLuint name = 1; name < NAMES_TRIED; name++) count += is_texture(name);
    return count;
}

/* Each room has a background with a page to itself and one that shares, and leaves a small image in view. */
TEST(the_textures_of_retired_and_freed_images_are_given_back) {
    enum { ROOMS = 24 };
    for (uint32_t id = 1, end = bitmap_new_id(); id < end; id++) bitmap_retire(&(Bitmap){.id = id});
    begin(COLOR_BLACK);
    render();
    int at_rest = texture_count();
    Bitmap trophies[ROOMS];
    for (int room = 0; room < ROOMS; room++) {
        Color color = room % 2 ? RED : GREEN;
        Bitmap wide = plain_bitmap(2100, 2, color), square = plain_bitmap(1000, 1000, color);
        trophies[room] = plain_bitmap(1, 1, BLUE);
        begin(COLOR_BLACK);
        add_image(&frame, whole(&square), 0, 2);
        add_image(&frame, whole(&wide), 0, 0);
        for (int i = 0; i <= room; i++) add_image(&frame, whole(&trophies[i]), (float)i, 0);
        render();
        assert_int_equal(count_of(BLUE), room + 1);
        assert_int_equal(count_of(color), AREA - room - 1);
        assert_in_range(texture_count(), at_rest + 1, at_rest + 2);
        bitmap_free(&wide);
        bitmap_free(&square);
    }
    for (int room = 0; room < ROOMS; room++) bitmap_retire(&trophies[room]);
    begin(COLOR_BLACK);
    render();
    assert_int_equal(texture_count(), at_rest);
    for (int room = 0; room < ROOMS; room++) bitmap_free(&trophies[room]);
}

/* Its pixels are changed behind the renderer's back, so what shows is what was uploaded ahead. */
TEST(an_image_goes_up_ahead_in_pieces_and_a_frame_completes_it) {
    for (int pieces = 1; pieces <= 9; pieces += 8) {
        Bitmap bitmap = plain_bitmap(8192, HEIGHT, RED);
        double share = 0;
        for (int i = 0; i < pieces; i++) share = gpu_renderer_upload_ahead(renderer, &bitmap);
        assert_true(pieces == 1 ? share > 0 && share < 0.5 : share == 1);
        for (int i = 0; i < 8192 * HEIGHT; i++) bitmap.pixels[i] = GREEN;
        begin(COLOR_BLACK);
        add_image(&frame, whole(&bitmap), 0, 0);
        render();
        assert_int_equal(count_of(RED), lround(share * HEIGHT) * WIDTH);
        assert_int_equal(count_of(RED) + count_of(GREEN), AREA);
        free(bitmap.pixels);
    }
}

TEST(an_image_beyond_the_largest_texture_is_declined) {
    Bitmap bitmap = plain_bitmap(1 << 18, 1, RED);
    begin(COLOR_BLACK);
    add_image(&frame, whole(&bitmap), 0, 0);
    assert_false(gpu_renderer_start(renderer, &frame));
    free(bitmap.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RENDERER_CONTRACT_TESTS,
        cmocka_unit_test(any_mix_of_instances_agrees_with_the_cpu_renderer),
        cmocka_unit_test(any_mix_of_passes_and_clips_agrees_with_the_cpu_renderer),
        cmocka_unit_test(shadows_agree_with_the_cpu_renderer),
        cmocka_unit_test(runs_share_a_draw_call_until_the_clip_changes),
        cmocka_unit_test(five_hundred_images_keep_their_order_among_shapes),
        cmocka_unit_test(images_come_back_after_their_page_is_dropped),
        cmocka_unit_test(the_textures_of_retired_and_freed_images_are_given_back),
        cmocka_unit_test(an_image_goes_up_ahead_in_pieces_and_a_frame_completes_it),
        cmocka_unit_test(an_image_beyond_the_largest_texture_is_declined),
    };
    SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    Error error;
    Window *window = desktop_connect(&error) ? window_open((PixelSize){64, 64}, true, &error) : NULL;
    renderer = window ? gpu_renderer_create(window_gl_function, 2, false, &error) : NULL;
    if (!renderer) {
        print_error("%s\n", error.message);
        return 1;
    }
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gpu_renderer_destroy(renderer);
    frame_free(&frame);
    /* The window stays open: unloading the driver would make its caches look like leaks. */
    return failures;
}
