/* What in a scene holds an asset. */
#include "scratch.h"

#include "assets/image.h"
#include "scene/picture.h"
#include "scene/snapshot.h"
#include "scene/tile_set.h"

static Store store;
static Scene scene;
static Bitmap *small, *large;
static size_t small_bytes, large_bytes;

static size_t bytes_when_held(const Bitmap *bitmap) {
    cache_retain(bitmap);
    size_t bytes = cache_held_bytes();
    cache_release(bitmap);
    return bytes;
}

static int set_up(void **state) {
    if (scratch_open(state) != 0) return 1;
    in_scratch("convert xc:red small.png && convert -size 9x9 xc:red large.png");
    small_bytes = bytes_when_held(small = image_get("small.png", &(Error){0}));
    large_bytes = bytes_when_held(large = image_get("large.png", &(Error){0}));
    store = (Store){0};
    scene_init(&scene, &store);
    return small_bytes > 0 && large_bytes > small_bytes ? 0 : 1;
}

static int tear_down(void **state) {
    scene_free(&scene);
    store_free(&store);
    assert_int_equal(cache_held_bytes(), 0);
    return scratch_close(state);
}

static Picture *picture_of(const Bitmap *bitmap) {
    Picture *picture = object_create(&store, &picture_class);
    object_set_asset(picture, bitmap);
    return picture;
}

TEST(a_clone_holds_what_its_original_did) {
    Picture *original = picture_of(small), *clone = object_clone(original);
    object_release(original);
    assert_int_equal(cache_held_bytes(), small_bytes);
    object_release(clone);
}

TEST(snapshots_hold_what_they_would_restore) {
    Picture *picture = picture_of(small);
    Object *extra[] = {&picture->object};
    Snapshot *first = snapshot_take(&scene, extra, 1, NULL),
             *sharing = snapshot_take(&scene, extra, 1, first);
    object_set_asset(picture, large);
    snapshot_release(first);
    assert_int_equal(cache_held_bytes(), small_bytes + large_bytes);
    snapshot_restore(sharing, &scene);
    assert_int_equal(cache_held_bytes(), small_bytes);
    object_set_asset(picture, large);
    snapshot_release(sharing);
    assert_int_equal(cache_held_bytes(), large_bytes);
    object_release(picture);
}

TEST(a_tile_set_holds_the_files_of_its_tiles) {
    const Bitmap *keyed = image_get_keyed("large.png", COLOR_WHITE, &(Error){0});
    const Tile tiles[] = {
        {.bitmap = small}, {.bitmap = small}, {.bitmap = NULL}, {.bitmap = keyed}, {.bitmap = small}};
    Blob *set = tile_set_create(&store, &(TileSet){.tiles = tiles, .tile_count = COUNT_OF(tiles)});
    assert_int_equal(cache_held_bytes(), small_bytes + large_bytes);
    object_release(set);
}

#define asset_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        asset_test(a_clone_holds_what_its_original_did),
        asset_test(snapshots_hold_what_they_would_restore),
        asset_test(a_tile_set_holds_the_files_of_its_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
