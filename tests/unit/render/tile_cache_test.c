/* A composer that keeps batches and blockers must give the pixels of one that has just been made. */
#include "app/backend.h"
#include "assets/cache.h"
#include "assets/image.h"
#include "base/random.h"
#include "render/compose/compose.h"
#include "render/frame/mipmaps.h"
#include "scene/tile_layer.h"
#include "unit.h"

enum { WIDTH = 240, HEIGHT = 200, SIDE = 160, CELL = 8, TILES = 4 };

static Store store;
static Scene scene;
static Composer *composer;
static DrawFrame frame;
static Random dice;
static Figure *map;
static TileLayer *layer;

static int below(int end) {
    return (int)(random_bits(&dice) % (uint64_t)end);
}

static Figure *add(FigureKind kind) {
    Figure *figure = scene_create_figure(&scene, kind);
    figure->transform = object_create(&store, &transform_class);
    figure_list_append(&scene.figures, figure);
    object_release(figure);
    return figure;
}

/* Only `solid` blocks light. The first is animated, by way of the last, which is taller than its cell. */
static void set_tiles(uint32_t solid) {
    Tile tiles[TILES];
    Error error;
    for (uint32_t i = 0; i < TILES; i++) {
        tiles[i] = (Tile){image_get("assets/tiles.png", &error),
                          16 * (int)(i % 2),
                          (int)solid,
                          16,
                          12,
                          CELL,
                          .number = i + 1};
        tiles[i].drawn_height = i == TILES - 1 ? 2 * CELL : CELL;
        tiles[i].frame_count = i ? 0 : 3;
        tiles[i].shaped = i + 1 != solid;
    }
    const TileFrame frames[] = {{0, 100}, {1, 200}, {TILES - 1, 300}};
    Blob *set = tile_set_create(&store, &(TileSet){tiles, frames, .tile_count = TILES, .frame_count = 3});
    object_assign(&layer->tile_set, set);
    object_release(set);
}

static void write_cell(int column, int row) {
    Cell cell = (Cell)(below(12) ? 1 + below(2) : 3 + below(2)) | (Cell)below(8) << CELL_FLIP_SHIFT;
    assert_true(tile_layer_write(layer, (CellPlace){column, row}, &cell, 1));
}

static int set_up(__attribute__((unused)) void **state) {
    store = (Store){0};
    scene_init(&scene, &store);
    scene.settings->width = WIDTH;
    scene.settings->height = HEIGHT;
    composer = composer_create();
    dice = (Random){3};
    map = add(FIGURE_TILES);
    layer = transform_own_style(map->transform)->tiles = object_create(&store, &tile_layer_class);
    layer->layout.width = layer->layout.height = CELL;
    layer->solidity = TILES_SOLID;
    set_tiles(3);
    for (int i = 0; i < SIDE * SIDE; i++) write_cell(i % SIDE, i / SIDE);
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    composer_destroy(composer);
    frame_free(&frame);
    scene_free(&scene);
    store_free(&store);
    cache_free();
    return 0;
}

static void paint(Composer *with, uint32_t *pixels) {
    Mipmaps mipmaps = {0};
    frame_begin_cleared(&frame, WIDTH, HEIGHT, COLOR_WHITE);
    compose_scene(with, &scene, 1, (Vector){1, 1}, &frame);
    mipmaps_apply(&mipmaps, &frame);
    cpu_capture(&frame, pixels);
    mipmaps_free(&mipmaps);
}

/* Returns the id of the frame's batch, or 0. */
static uint32_t check_frame(void) {
    static uint32_t expected[WIDTH * HEIGHT], found[WIDTH * HEIGHT];
    Composer *fresh = composer_create();
    paint(fresh, expected);
    assert_int_equal(frame.batches.count, 0);
    composer_destroy(fresh);
    paint(composer, found);
    assert_memory_equal(found, expected, sizeof found);
    return frame.batches.count ? frame.batches.items[0].id : 0;
}

TEST(a_scrolling_map_is_one_batch_until_the_view_leaves_it) {
    assert_int_equal(check_frame(), 0);
    uint32_t id = check_frame();
    assert_int_not_equal(id, 0);
    scene.time = 0.15; /* Another frame of the animation, of the same size. */
    for (int step = 0; step < 8; step++) {
        map->transform->x -= 15.3;
        assert_int_equal(check_frame(), id);
        assert_int_equal(frame.instances.count, 1);
    }
    map->transform->x -= 15.3;
    assert_true(check_frame() > id);
}

TEST(any_change_shows_in_the_next_frame) {
    scene.settings->ambient.color = 0xff404040;
    Transform *light = add(FIGURE_LIGHT)->transform, *transform = map->transform;
    *light = (Transform){light->object,
                         120.5,
                         100.5,
                         .radius = 90,
                         .opacity = 1,
                         .fill.color = COLOR_WHITE,
                         .flags = TRANSFORM_VISIBLE | TRANSFORM_SHADOWS};
    transform->style->pivot_x = transform->style->pivot_y = 0;
    int batched = 0, shadowed = 0;
    for (int round = 0; round < 150; round++) {
        double scale = transform->style->scale_x * CELL;
        switch (below(12)) {
        case 0: write_cell((int)((110 - transform->x) / scale), (int)((90 - transform->y) / scale)); break;
        case 1: set_tiles(2 + (uint32_t)below(3)); break;
        case 2: transform->style->scale_x = transform->style->scale_y = 0.45 + below(8) * 0.11; break;
        case 3: transform->style->tint.color = (Color)random_bits(&dice) | 0xc0000000; break;
        case 4: layer->order = (uint8_t)below(4); break;
        case 5: scene.time += 0.1; break;
        case 6: scene.settings->pixel_art = !scene.settings->pixel_art; break;
        case 7: transform->y = random_between(&dice, -300, 20); break;
        default: transform->x = clamp(transform->x + random_between(&dice, -60, 50), -300, 20);
        }
        batched += check_frame() != 0;
        shadowed += frame.shadows.count > 0;
    }
    assert_in_range(batched, 60, 140);
    assert_in_range(shadowed, 100, 150);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_scrolling_map_is_one_batch_until_the_view_leaves_it, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(any_change_shows_in_the_next_frame, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
