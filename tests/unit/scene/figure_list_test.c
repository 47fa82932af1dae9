#include "base/random.h"
#include "scene/scene.h"
#include "unit.h"

#include <string.h>

enum { MOST = 400 };

typedef struct Model {
    Figure *figures[MOST];
    size_t count;
} Model;

static Figure *model_take(Model *model, size_t index) {
    Figure *figure = model->figures[index];
    memmove(&model->figures[index], &model->figures[index + 1], (--model->count - index) * sizeof(Figure *));
    return figure;
}

static void model_put(Model *model, size_t index, Figure *figure) {
    memmove(&model->figures[index + 1], &model->figures[index], (model->count++ - index) * sizeof(Figure *));
    model->figures[index] = figure;
}

static Figure *add_figure(Scene *scene) {
    Figure *figure = scene_create_figure(scene, FIGURE_CIRCLE);
    figure_list_append(&scene->figures, figure);
    object_release(figure);
    return figure;
}

static void change_at_random(Scene *scene, Model *model, Random *random) {
    uint64_t choice = random_bits(random) % 100;
    if (model->count == 0 || (choice < 52 && model->count < MOST)) {
        model_put(model, model->count, add_figure(scene));
        return;
    }
    size_t from = random_bits(random) % model->count, to = random_bits(random) % model->count;
    if (choice < 99) {
        figure_list_remove(&scene->figures, model_take(model, from));
        return;
    }
    figure_list_move(&scene->figures, model->figures[from], to);
    model_put(model, to, model_take(model, from));
}

TEST(behaves_as_a_plain_array_under_random_changes) {
    Store store = {0};
    Scene scene;
    scene_init(&scene, &store);
    scene.figures.last_sort_key = UINT32_MAX - 3000;
    Model model = {0};
    Random random = {1};
    for (int turn = 0; turn < 20000; turn++) {
        change_at_random(&scene, &model, &random);
        assert_int_equal(figure_list_count(&scene.figures), model.count);
        if (model.count == 0) continue;
        size_t index = random_bits(&random) % model.count;
        assert_ptr_equal(figure_list_at(&scene.figures, index), model.figures[index]);
        FigureCursor cursor = {.sort_key = model.figures[index]->sort_key - 1};
        assert_ptr_equal(figure_list_next(&scene.figures, &cursor), model.figures[index]);
        assert_int_equal(figure_list_index_of_slot(&scene.figures, cursor.slot), index);
    }
    scene_free(&scene);
    assert_int_equal(store_count(&store, &figure_class), 0);
    store_free(&store);
}

TEST(a_cursor_skips_nothing_across_removal_and_packing) {
    Store store = {0};
    Scene scene;
    scene_init(&scene, &store);
    for (int i = 0; i < 100; i++) add_figure(&scene);
    FigureCursor cursor = {0};
    uint64_t visited = 0;
    for (Figure *figure = NULL; (figure = figure_list_next(&scene.figures, &cursor));) {
        assert_int_equal(figure->serial, ++visited);
        if (visited % 2) figure_list_remove(&scene.figures, figure);
        if (visited % 7 == 0) figure_list_pack(&scene.figures);
    }
    assert_int_equal(visited, 100);
    scene_free(&scene);
    store_free(&store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(behaves_as_a_plain_array_under_random_changes),
        cmocka_unit_test(a_cursor_skips_nothing_across_removal_and_packing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
