#include "base/heap_copy.h"
#include "base/random.h"
#include "physics/common/lanes.h"
#include "physics/physics.h"
#include "physics/rigid/solver.h"
#include "scene/hash.h"
#include "unit.h"

#include <string.h>

enum { BODIES = 300, STEPS = 40 };

typedef struct Game {
    Store store;
    Scene scene;
    World *world;
} Game;

static Figure *add_body(Scene *scene, FigureKind shape, BodyKind kind, Vector at, double size) {
    Figure *figure = scene_create_figure(scene, shape);
    Transform *transform = figure->transform = object_create(scene->store, &transform_class);
    transform->x = at.x;
    transform->y = at.y;
    transform->radius = size / 2;
    transform->width = transform->height = size;
    figure->body = object_create(scene->store, &body_class);
    figure->body->kind = kind;
    figure->body->fall = kind == BODY_CLASSIC ? 5 : 0;
    figure_list_append(&scene->figures, figure);
    object_release(figure);
    return figure;
}

/* A jumble that needs both solvers: overlapping balls and boxes of every kind, above the floor. */
static void fill(Game *game) {
    static const BodyKind kinds[] = {BODY_DYNAMIC, BODY_DYNAMIC, BODY_DYNAMIC, BODY_CLASSIC, BODY_KINEMATIC};
    Random random = {1};
    scene_init(&game->scene, &game->store);
    for (int i = 0; i < BODIES; i++) {
        Vector at = {random_between(&random, 0, 400),
                     game->scene.settings->height - random_between(&random, 10, 200)};
        Figure *figure =
            add_body(&game->scene, i % 2 ? FIGURE_CIRCLE : FIGURE_RECTANGLE, kinds[i % 5], at, 12);
        figure->body->vx = random_between(&random, -50, 50);
    }
}

/* Steps, edits and asks, and returns a hash of all that came of it. */
static uint64_t play(Game *game) {
    uint64_t hash = 0;
    for (int step = 0; step < STEPS; step++) {
        world_note_newcomers(game->world);
        world_step(game->world);
        for (ContactEvent event; world_next_contact(game->world, &event);)
            hash = random_mix(hash + event.a->serial);
        hash += world_find_in_box(game->world, (Box){0, 0, 200, 1000}, UINT32_MAX);
        Transform *moved = figure_list_at(&game->scene.figures, step)->transform;
        moved->y -= 1;
        store_note_edit(&game->store, moved);
        hash += world_find_in_circle(game->world, (Vector){moved->x, moved->y}, 30, UINT32_MAX);
    }
    for (size_t i = 0; i < BODIES; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &figure_list_at(&game->scene.figures, i)->transform->y, sizeof bits);
        hash = random_mix(hash + bits);
    }
    return hash;
}

static void start(Game *game) {
    game->world = world_create(&game->scene);
    world_resolve_initial_overlaps(game->world);
}

static size_t small_blocks(const Heap *heap) {
    size_t count = 0;
    for (size_t i = 0; i < HEAP_SIZE_CLASSES; i++) count += heap->pools[i].live;
    return count;
}

/* A heap lists its newest region first, so one that the world kept would head the list. */
TEST(destroying_a_world_gives_the_heap_all_of_it_back) {
    static Game game;
    fill(&game);
    const void *newest_region = game.store.heap.regions.first;
    size_t blocks = small_blocks(&game.store.heap);
    start(&game);
    play(&game);
    assert_ptr_not_equal(game.store.heap.regions.first, newest_region);
    world_destroy(game.world);
    assert_ptr_equal(game.store.heap.regions.first, newest_region);
    assert_int_equal(small_blocks(&game.store.heap), blocks);
    scene_free(&game.scene);
    store_free(&game.store);
}

TEST(a_world_that_is_restored_with_its_heap_plays_the_same_again) {
    static Game game;
    fill(&game);
    start(&game);
    world_step(game.world);
    HeapCopy *copy = heap_copy(&game.store.heap, &game, sizeof game, NULL, NULL);
    uint64_t first = play(&game);
    assert_int_not_equal(play(&game), first);
    heap_restore(copy);
    assert_int_equal(play(&game), first);
    heap_copy_free(copy);
    scene_free(&game.scene);
    heap_free(&game.store.heap);
}

/* Enough tumbling boxes and balls, some hinged, for several blocks and for the other cores to join in. */
static uint64_t tumble(const Kernel *kernel) {
    static Game game;
    Random random = {2};
    Figure *last = NULL;
    game = (Game){.world = NULL};
    scene_init(&game.scene, &game.store);
    for (int i = 0; i < 1200; i++) {
        int column = i % 100, row = i / 100;
        Vector at = {column * 12.5 + random_between(&random, 0, 1),
                     game.scene.settings->height - 13.0 * (row + 1)};
        Figure *figure =
            add_body(&game.scene, i % 3 ? FIGURE_RECTANGLE : FIGURE_CIRCLE, BODY_DYNAMIC, at, 12);
        body_own_tuning(figure->body)->friction = i % 4 * 0.2;
        figure->body->flags = i % 5 ? BODY_TURNS : 0;
        figure->body->bounce = i % 7 ? 0 : 0.5;
        if (i % 9 == 1 || i % 4 == 3) {
            Joint *joint = object_create(&game.store, &joint_class);
            joint->kind = i % 2 ? JOINT_HINGE : JOINT_WHEEL;
            joint->a = figure_link(figure), joint->b = figure_link(last);
            joint->anchor_b = (Vector){12, 0}, joint->axis = (Vector){0, 1};
            assert_true(figure_own_extras(figure) && joint_attach(joint));
            object_release(joint);
        }
        last = figure;
    }
    game.world = world_create(&game.scene);
    solver_choose_kernel(kernel);
    for (int step = 0; step < 30; step++) world_step(game.world);
    uint64_t hash = scene_hash(&game.scene).figures;
    world_destroy(game.world);
    scene_free(&game.scene);
    store_free(&game.store);
    return hash;
}

/* Which steps the other cores share differs from one run to the next. */
TEST(the_contact_solver_gives_the_same_results_with_any_lanes_and_threads) {
    uint64_t portable = tumble(&kernel_portable);
    assert_int_equal(tumble(&UP_TO_8_LANES(kernel)), portable);
    assert_int_equal(tumble(NULL), portable);
    assert_int_equal(tumble(NULL), portable);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(destroying_a_world_gives_the_heap_all_of_it_back),
        cmocka_unit_test(a_world_that_is_restored_with_its_heap_plays_the_same_again),
        cmocka_unit_test(the_contact_solver_gives_the_same_results_with_any_lanes_and_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
