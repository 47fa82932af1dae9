/* A batch looks as its instances would. */
#pragma once

#include "screen.h"

static void add_batch(DrawBatch batch) {
    add_shape(&frame, DRAW_BATCH, 0, 0, WIDTH, HEIGHT, COLOR_WHITE)->batch = (uint32_t)frame.batches.count;
    *array_push(&frame.batches) = batch;
}

/* The wide images have a page each on a GPU: by the last rounds, more than it has units for. */
TEST(a_batch_is_its_instances_wherever_it_is_put_and_with_any_material) {
    enum { COUNT = 300, IMAGES = 12 };
    static DrawInstance instances[COUNT];
    static uint32_t expected[AREA];
    Random random = {21};
    Bitmap images[IMAGES];
    for (int i = 0; i < IMAGES; i++) images[i] = noisy_bitmap(&random, 2100, 9);
    for (uint32_t round = 0, id = 0; round < 3 * IMAGES; round++) {
        uint32_t used = round / 3 % 2 ? round / 3 + 1 : 2;
        if (round % 3 == 0) id = bitmap_new_revision();
        for (uint32_t i = 0; i < COUNT && round % 3 == 0; i++)
            instances[i] = (DrawInstance){(float)random_below(&random, 1200) / 4,
                                          (float)random_below(&random, 900) / 4,
                                          14,
                                          9,
                                          i % 5 ? 0 : (float)(PI / 2),
                                          random_color(&random),
                                          .region = i % used,
                                          .shape = DRAW_IMAGE,
                                          .flags = i % 4};
        DrawBatch batch = {instances,
                           .count = COUNT,
                           .id = id,
                           .x = (float)random_below(&random, 200) / -4,
                           .y = (float)random_below(&random, 200) / -4,
                           .first_region = round / 3,
                           .region_count = used};
        Random again = random;
        for (int is_batched = 0; is_batched < 2; is_batched++) {
            random = again;
            begin(BLUE);
            for (uint32_t i = 0; i < batch.first_region + used; i++)
                *array_push(&frame.regions) = (DrawRegion){&images[(i + round) % IMAGES], 5, 0, 14, 9};
            begin_run(&frame, random_box(&random, WIDTH, HEIGHT), random_material(&frame, &random));
            add_shape(&frame, DRAW_ELLIPSE, 20, 20, 90, 70, GREEN);
            for (int i = 0; i < COUNT && !is_batched; i++) {
                DrawInstance *copy = add_shape(&frame, DRAW_IMAGE, 0, 0, 0, 0, 0);
                *copy = instances[i];
                copy->left += batch.x;
                copy->top += batch.y;
                copy->region += batch.first_region;
            }
            if (is_batched) add_batch(batch);
            add_image(&frame, (DrawRegion){&images[0], 0, 0, 60, 9}, 70, 60);
            render();
            if (!is_batched) memcpy(expected, screen, sizeof screen);
        }
        assert_int_equal(count_differences(screen, expected, 0), 0);
    }
    for (int i = 0; i < IMAGES; i++) free(images[i].pixels);
}

#define CONTRACT_OF_BATCHES \
    cmocka_unit_test(a_batch_is_its_instances_wherever_it_is_put_and_with_any_material)
