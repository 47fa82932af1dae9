#include "base/random.h"
#include "physics/collision/proxies.h"
#include "scene/body.h"
#include "unit.h"

enum { FIGURES = 60 };

static struct {
    Store store;
    Scene scene;
    Storage storage;
    Proxies proxies;
    Random random;
    Figure *figures[FIGURES];
} game = {.random = {1}};

static size_t below(size_t limit) {
    return random_bits(&game.random) % limit;
}

static void toggle_body(Figure *figure) {
    Body *body = figure->body ? NULL : object_create(&game.store, &body_class);
    game.store.bodies_lost += !body;
    object_assign(&figure->body, body);
    object_release(body);
    game.scene.figures.revision++;
}

static void change_scene(void) {
    FigureList *list = &game.scene.figures;
    Figure *figure = game.figures[below(FIGURES)], *other = game.figures[below(FIGURES)];
    size_t choice = below(12);
    if (choice == 0)
        toggle_body(figure);
    else if (!figure_in_scene(figure))
        figure_list_append(list, figure);
    else if (choice == 1 && figure_in_scene(other))
        figure_list_swap(list, figure, other);
    else if (choice == 2)
        figure_list_move(list, figure, below(figure_list_count(list)));
    else if (choice < 7)
        figure_list_remove(list, figure);
}

static void check_list(void) {
    FigureSpan figures = figure_list_pack(&game.scene.figures);
    uint32_t count = 0;
    for (size_t i = 0; i < figures.count; i++)
        assert_int_equal(proxies_find(&game.proxies, figures.items[i], NONE),
                         figures.items[i]->body ? count++ : NONE);
    assert_int_equal(game.proxies.list.count, count);
}

TEST(proxies_follow_any_change_of_the_scene_and_keep_what_they_knew) {
    Proxies *proxies = &game.proxies;
    scene_init(&game.scene, &game.store);
    game.storage.heap = &game.store.heap;
    proxies_init(proxies, &game.scene, &game.storage);
    for (size_t i = 0; i < FIGURES; i++) {
        game.figures[i] = scene_create_figure(&game.scene, FIGURE_CIRCLE);
        if (i % 4) toggle_body(game.figures[i]);
    }
    for (int round = 0; round < 3000; round++) {
        const Figure *former[FIGURES];
        size_t former_count = proxies->list.count;
        for (size_t i = 0; i < former_count; i++) {
            former[i] = proxies->list.items[i].figure;
            proxies->list.items[i].speed = round + 1;
        }
        for (size_t changes = 1 + below(5); changes > 0; changes--) change_scene();
        bool has_changed = proxies_update(proxies);
        check_list();
        size_t count = proxies->list.count;
        assert_true(has_changed || count == former_count);
        for (size_t i = 0; i < former_count; i++) {
            size_t index = has_changed ? proxies->new_index.items[i] : i;
            assert_ptr_equal(index < count ? proxies->list.items[index].figure
                                           : proxies->removed.items[index - count],
                             former[i]);
            assert_true(index < count ? proxies->list.items[index].speed == round + 1
                                      : !former[i]->body || !figure_in_scene(former[i]));
        }
    }
    proxies_release(proxies);
    figure_list_clear(&game.scene.figures);
    for (size_t i = 0; i < FIGURES; i++) assert_int_equal(game.figures[i]->object.references, 1);
    scene_free(&game.scene);
    store_free(&game.store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proxies_follow_any_change_of_the_scene_and_keep_what_they_knew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
