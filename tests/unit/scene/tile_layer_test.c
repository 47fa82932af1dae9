#include "base/random.h"
#include "scene/tile_layer.h"
#include "unit.h"

enum { REACH = 70 };

static const TileLayout layouts[] = {
    {12, 7, .arrangement = TILES_ALIGNED},
    {12, 7, .origin = {30, 0}, .arrangement = TILES_ISOMETRIC},
    {12, 7, .skew = {5, -2}, .arrangement = TILES_ALIGNED},
    {12, 8, .side = 4, .arrangement = TILES_STAGGERED_ROWS},
    {12, 8, .arrangement = TILES_STAGGERED_ROWS, .shifts_even = true},
    {12, 8, .arrangement = TILES_STAGGERED_COLUMNS},
    {12, 8, .side = 6, .arrangement = TILES_STAGGERED_COLUMNS, .shifts_even = true},
};

static TileLayer *solid_layer(Store *store, TileLayout layout) {
    TileLayer *layer = object_create(store, &tile_layer_class);
    const Tile tiles[] = {{.number = 1}, {.number = 2}};
    layer->tile_set = tile_set_create(store, &(TileSet){.tiles = tiles, .tile_count = COUNT_OF(tiles)});
    layer->layout = layout;
    layer->solidity = TILES_SOLID;
    return layer;
}

static void put(TileLayer *layer, int32_t column, int32_t row, Cell cell) {
    assert_true(tile_layer_write(layer, (CellPlace){column, row}, &cell, 1));
}

static void count_solid(void *context, __attribute__((unused)) const TileSolid *solid) {
    ++*(int *)context;
}

static int solids_in(const TileLayer *layer, Box area) {
    int count = 0;
    tile_layer_visit_solids(layer, area, count_solid, &count);
    return count;
}

static Box cell_box(const TileLayout *layout, CellPlace place) {
    Vector corner = tile_layout_corner(layout, tile_layout_stored(layout, place));
    return (Box){corner.x, corner.y - layout->height, corner.x + layout->width, corner.y};
}

static int cells_in(const TileLayer *layer, Box area) {
    int count = 0;
    for (CellPlace place = {-REACH, -REACH}; place.row <= REACH; place.row++)
        for (place.column = -REACH; place.column <= REACH; place.column++)
            count += box_overlaps(cell_box(&layer->layout, place), area) && tile_layer_get(layer, place);
    return count;
}

TEST(a_visit_finds_what_a_scan_of_every_cell_finds) {
    for (size_t kind = 0; kind < COUNT_OF(layouts); kind++) {
        Store store = {0};
        Random random = {1};
        TileLayer *layer = solid_layer(&store, layouts[kind]);
        for (int i = 0; i < 3000; i++)
            put(layer, (int32_t)random_between(&random, -REACH, REACH),
                (int32_t)random_between(&random, -REACH, REACH), 1);
        for (int round = 0; round < 60; round++) {
            double x = random_between(&random, -1000, 900), y = random_between(&random, -600, 500);
            Box area = {x, y, x + random_between(&random, 0, 500), y + random_between(&random, 0, 300)};
            assert_int_equal(solids_in(layer, area), cells_in(layer, area));
        }
        Box bounds = tile_layer_bounds(layer);
        Box inside = {bounds.left + 1, bounds.top + 1, bounds.right - 1, bounds.bottom - 1};
        assert_int_equal(solids_in(layer, inside), cells_in(layer, (Box){-1e9, -1e9, 1e9, 1e9}));
        object_release(layer);
        store_free(&store);
    }
}

TEST(cells_far_apart_take_a_chunk_each) {
    Store store = {0};
    TileLayer *layer = solid_layer(&store, layouts[1]);
    put(layer, -TILE_COORDINATE_LIMIT, -TILE_COORDINATE_LIMIT, 1);
    put(layer, TILE_COORDINATE_LIMIT, TILE_COORDINATE_LIMIT, 1);
    put(layer, 5000, 5000, 0);
    assert_int_equal(tile_layer_chunk_count(layer), 2);
    assert_int_equal(solids_in(layer, (Box){-1e15, -1e15, 1e15, 1e15}), 2);
    object_release(layer);
    store_free(&store);
}

TEST(a_merge_takes_the_edited_cells_and_keeps_those_written_in_play) {
    Store store = {0};
    TileLayer *before = solid_layer(&store, layouts[0]);
    for (int32_t column = 0; column < 3; column++) put(before, column * 100, 0, 1);
    TileLayer *live = object_clone(before), *after = solid_layer(&store, layouts[0]);
    put(live, 0, 0, 0);
    put(after, 0, 0, 1);
    put(after, 100, 0, 2);
    put(after, 300, 0, 2);
    assert_true(tile_layer_merge(live, before, after));
    const Cell expected[] = {0, 2, 0, 2};
    for (int32_t i = 0; i < 4; i++)
        assert_int_equal(tile_layer_get(live, (CellPlace){i * 100, 0}), expected[i]);
    assert_int_equal(tile_layer_get(before, (CellPlace){0, 0}), 1);
    object_release(live);
    object_release(before);
    object_release(after);
    store_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visit_finds_what_a_scan_of_every_cell_finds),
        cmocka_unit_test(cells_far_apart_take_a_chunk_each),
        cmocka_unit_test(a_merge_takes_the_edited_cells_and_keeps_those_written_in_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
