#include "scratch.h"

#include "app/checkpoint.h"
#include "assets/image.h"
#include "assets/text/layouts.h"
#include "audio/audio.h"
#include "audio/clip.h"
#include "audio/track.h"
#include "scene/extent.h"
#include "scene/font_holder.h"
#include "scene/hash.h"
#include "scene/labels.h"
#include "scene/snapshot.h"
#include "scene/tile_layer.h"

#include <math.h>

/* Enough that the figure list, the label index and the snapshot are large blocks of the heap. */
enum { FIGURES = 300, FILES = 5 };

static struct {
    Store store;
    Scene scene;
    Audio audio;
    Snapshot *snapshot;
} game;

static Error error;
static int cached_files;

static void count_files(const char *path, bool is_cached) {
    if (strcmp(path, "filler") != 0) cached_files += is_cached ? 1 : -1;
}

static bool load_filler(__attribute__((unused)) void *asset, __attribute__((unused)) const char *path,
                        __attribute__((unused)) FileData *data, __attribute__((unused)) Error *cause) {
    return true;
}

static void dispose_filler(__attribute__((unused)) void *asset) {}

static size_t filler_bytes(__attribute__((unused)) const void *asset) {
    return 0;
}

/* Fills the cache's room for unused assets, so that it frees all of the game's that nothing holds. */
static int files_left_after_trim(void) {
    static AssetKind kinds[CACHE_UNUSED_COUNT];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        kinds[i] = (AssetKind){.load = load_filler, .dispose = dispose_filler, .bytes = filler_bytes};
        assert_non_null(cache_get(&kinds[i], "filler", &error));
    }
    cache_trim();
    return cached_files;
}

static void *holder_of(const ObjectClass *class, const void *asset) {
    assert_non_null(asset);
    void *object = object_create(&game.store, class);
    object_set_asset(object, asset);
    return object;
}

static Figure *add_figure(FigureKind kind) {
    Figure *figure = scene_create_figure(&game.scene, kind);
    figure->transform = object_create(&game.store, &transform_class);
    figure_list_append(&game.scene.figures, figure);
    object_release(figure);
    return figure;
}

static void add_images(const char *path) {
    for (int i = 0; i < FIGURES; i++) {
        Figure *figure = add_figure(FIGURE_IMAGE);
        figure->transform->picture = holder_of(&picture_class, image_get(path, &error));
        figure->transform->x = i;
        figure_own_extras(figure)->tags = blob_create(&game.store, "ball", 4);
    }
}

static Style *style_at(size_t index) {
    return transform_own_style(figure_list_at(&game.scene.figures, index)->transform);
}

static bool count_figure(void *count, __attribute__((unused)) Figure *figure) {
    ++*(int *)count;
    return true;
}

static int count_balls(void) {
    int count = 0;
    labels_find(&game.scene.figures, (Label){LABEL_TAG, "ball", 4}, count_figure, &count);
    return count;
}

/* A text with a sound, a map, and the images. The music is the fifth file. */
static int set_up(void **state) {
    if (scratch_open(state) != 0) return 1;
    char command[600], *assets = realpath("assets", NULL);
    snprintf(command, sizeof command, "cp '%s'/* . && touch filler", assets);
    free(assets);
    in_scratch(command);
    speaker_go_headless();
    cache_observe(count_files);
    scene_init(&game.scene, &game.store);
    audio_init(&game.audio, &game.store, true);
    add_figure(FIGURE_TEXT);
    style_at(0)->text = blob_create(&game.store, "hola", 4);
    style_at(0)->font_holder = holder_of(&font_holder_class, font_get("DejaVuSans.ttf", &error));
    Sound *sound = style_at(0)->sound = holder_of(&sound_class, clip_get("bounce.wav", &error));
    sound_set_trigger(sound, TRIGGER_RUNNING);
    add_figure(FIGURE_TILES);
    TileLayer *layer = style_at(1)->tiles = object_create(&game.store, &tile_layer_class);
    Tile tile = {.bitmap = image_get_keyed("tiles.png", COLOR_WHITE, &error), .number = 1};
    layer->tile_set = tile_set_create(&game.store, &(TileSet){.tiles = &tile, .tile_count = 1});
    tile_layer_write(layer, (CellPlace){3, 4}, &(Cell){1}, 1);
    add_images("ball.png");
    audio_set_music(&game.audio, (Music){.track = track_get("music.ogg", true, &error), .volume = 1});
    audio_start(&game.audio, &game.scene);
    game.snapshot = snapshot_take(&game.scene, NULL, 0, NULL);
    return count_balls() == FIGURES && cached_files == FILES ? 0 : 1;
}

/* No object is released here, and LeakSanitizer finds any memory of the game's that is not in its heap. */
static int tear_down(void **state) {
    store_free(&game.store);
    memset(&game, 0, sizeof game);
    assert_int_equal(cache_held_bytes(), 0);
    assert_int_equal(files_left_after_trim(), 0);
    return scratch_close(state);
}

static Checkpoint *take(void) {
    return checkpoint_take(&game.store, &game, sizeof game, HUGE_VAL);
}

static void drop_everything(void) {
    audio_stop_all(&game.audio);
    audio_clear_log(&game.audio);
    snapshot_release(game.snapshot);
    game.snapshot = NULL;
    figure_list_clear(&game.scene.figures);
}

/* Reads from each asset, so that AddressSanitizer notices one that has been freed. */
static void assert_as_set_up(uint64_t hash) {
    assert_int_equal(scene_hash(&game.scene).whole, hash);
    assert_int_equal(count_balls(), FIGURES);
    assert_string_equal(style_at(0)->text->bytes, "hola");
    Text text;
    transform_own_text(figure_list_at(&game.scene.figures, 0)->transform, &text);
    assert_true(text_layout(&text)->size.x > 0);
    assert_true(style_at(0)->sound->clip->timing.length > 0);
    assert_int_equal(tile_layer_get(style_at(1)->tiles, (CellPlace){3, 4}), 1);
    assert_true(tile_set_of(style_at(1)->tiles->tile_set)->tiles->bitmap->width > 0);
    assert_string_equal(cache_path_of(figure_list_at(&game.scene.figures, 2)->transform->picture->file),
                        "ball.png");
    assert_string_equal(cache_path_of(game.audio.music.track), "music.ogg");
    assert_ptr_equal(game.audio.held.items[0].sound, style_at(0)->sound);
    assert_int_equal(game.audio.log.count, 2);
    assert_string_equal(game.audio.log.items[1].path, "bounce.wav");
}

TEST(restores_a_game_that_has_since_dropped_all_its_assets) {
    uint64_t hash = scene_hash(&game.scene).whole;
    Checkpoint *checkpoint = take();
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 40; i++)
            tile_layer_write(style_at(1)->tiles, (CellPlace){i * 32, 4}, &(Cell){1}, 1);
        drop_everything();
        add_images("player.png");
        add_images("player.png");
        assert_int_equal(count_balls(), 2 * FIGURES);
        assert_int_equal(files_left_after_trim(), FILES + 1);
        checkpoint_restore(checkpoint);
        assert_int_equal(files_left_after_trim(), FILES);
        assert_as_set_up(hash);
    }
    checkpoint_free(checkpoint);
    assert_int_equal(files_left_after_trim(), FILES);
    figure_list_clear(&game.scene.figures);
    snapshot_restore(game.snapshot, &game.scene);
    assert_as_set_up(hash);
    drop_everything();
    assert_int_equal(files_left_after_trim(), 0);
}

TEST(goes_forwards_as_well_as_back) {
    uint64_t hash = scene_hash(&game.scene).whole;
    Checkpoint *earlier = take();
    drop_everything();
    add_images("player.png");
    uint64_t later_hash = scene_hash(&game.scene).whole;
    Checkpoint *later = take();
    checkpoint_restore(earlier);
    assert_as_set_up(hash);
    checkpoint_free(earlier);
    checkpoint_restore(later);
    checkpoint_free(later);
    assert_int_equal(scene_hash(&game.scene).whole, later_hash);
    assert_int_equal(files_left_after_trim(), 1);
}

TEST(outlives_the_end_of_its_game) {
    uint64_t hash = scene_hash(&game.scene).whole;
    Checkpoint *checkpoint = take();
    store_free(&game.store);
    assert_int_equal(files_left_after_trim(), FILES);
    checkpoint_restore(checkpoint);
    checkpoint_free(checkpoint);
    assert_as_set_up(hash);
}

TEST(keeps_no_asset_loaded_and_is_refused_if_one_is_gone) {
    uint64_t hash = scene_hash(&game.scene).whole;
    const Bitmap *ball = image_get("ball.png", &error);
    Checkpoint *checkpoint = take();
    drop_everything();
    files_left_after_trim();
    assert_int_equal(cache_held_bytes(), 0);
    assert_null(ball->pixels);
    in_scratch("mv ball.png away.png");
    assert_false(checkpoint_restore(checkpoint));
    assert_int_equal(figure_list_count(&game.scene.figures), 0);
    in_scratch("mv away.png ball.png");
    assert_ptr_equal(image_get("ball.png", &error), ball);
    assert_true(checkpoint_restore(checkpoint));
    assert_as_set_up(hash);
    checkpoint_free(checkpoint);
}

TEST(that_holds_its_assets_needs_no_file) {
    uint64_t hash = scene_hash(&game.scene).whole;
    Checkpoint *checkpoint = take();
    assert_true(checkpoint_hold_assets(checkpoint));
    drop_everything();
    in_scratch("rm ball.png");
    files_left_after_trim();
    assert_true(checkpoint_restore(checkpoint));
    assert_as_set_up(hash);
    checkpoint_free(checkpoint);
}

#define checkpoint_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        checkpoint_test(restores_a_game_that_has_since_dropped_all_its_assets),
        checkpoint_test(goes_forwards_as_well_as_back),
        checkpoint_test(outlives_the_end_of_its_game),
        checkpoint_test(keeps_no_asset_loaded_and_is_refused_if_one_is_gone),
        checkpoint_test(that_holds_its_assets_needs_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
