#include "base/random.h"
#include "physics/collision/tree_search.h"
#include "unit.h"

enum { MOST = 700 };

typedef struct Crowd {
    Tree tree;
    Heap heap;
    Storage storage;
    Random random;
    size_t count;
    Box boxes[MOST];
    Filter filters[MOST];
    bool found[MOST];
} Crowd;

/* Quarters of a pixel are exact as floats, so the tree has no excuse for an extra pair. */
static double quarters(Crowd *crowd, double most) {
    return floor(random_between(&crowd->random, 0, most) * 4) / 4;
}

/* Layouts: a square, a column, a row, one spot, and a sparse world. One box in twenty is huge. */
static Box random_box(Crowd *crowd, int layout) {
    static const Vector spans[] = {{300, 300}, {1, 5000}, {5000, 1}, {0, 0}, {1e6, 1e6}};
    double size = random_bits(&crowd->random) % 20 ? 12 : 900;
    double x = quarters(crowd, spans[layout].x), y = quarters(crowd, spans[layout].y);
    return (Box){x, y, x + quarters(crowd, size), y + quarters(crowd, size)};
}

static Filter random_filter(Crowd *crowd) {
    uint64_t bits = random_bits(&crowd->random);
    return (Filter){(uint32_t)bits & 7, (uint32_t)(bits >> 8) & 7, (uint32_t)(bits >> 16) & TREE_ANY};
}

static void scatter(Crowd *crowd, int layout) {
    for (size_t i = 0; i < crowd->count; i++) {
        crowd->boxes[i] = random_box(crowd, layout);
        crowd->filters[i] = random_filter(crowd);
        if (!crowd->filters[i].roles) crowd->filters[i] = (Filter){0, 0, 0};
        tree_set(&crowd->tree, i, crowd->boxes[i], crowd->filters[i]);
    }
}

static bool layers_meet(Filter a, Filter b) {
    return (a.layer & b.mask) && (b.layer & a.mask);
}

static bool seeks(uint32_t roles, uint32_t other) {
    return roles & TREE_MOVING || (roles & TREE_SOFT && other & TREE_STATIC);
}

static bool is_pair(const Crowd *crowd, size_t a, size_t b) {
    return box_touches(crowd->boxes[a], crowd->boxes[b]) &&
           layers_meet(crowd->filters[a], crowd->filters[b]) &&
           (seeks(crowd->filters[a].roles, crowd->filters[b].roles) ||
            seeks(crowd->filters[b].roles, crowd->filters[a].roles));
}

static void check_pairs(Crowd *crowd) {
    Pairs pairs = {0};
    bool *listed = calloc((size_t)MOST * MOST, sizeof *listed);
    assert_true(tree_find_pairs(&crowd->tree, &pairs, (size_t)MOST * MOST));
    for (size_t i = 0; i < pairs.count; i++) {
        size_t a = pairs.items[i].a, b = pairs.items[i].b;
        assert_true(a != b && is_pair(crowd, a, b) && !listed[a * MOST + b]);
        listed[a * MOST + b] = listed[b * MOST + a] = true;
    }
    size_t expected = 0;
    for (size_t a = 0; a < crowd->count; a++)
        for (size_t b = 0; b < a; b++) expected += is_pair(crowd, a, b);
    assert_int_equal(pairs.count, expected);
    free(listed);
    array_free(&pairs);
}

static bool note_found(void *context, uint32_t item) {
    Crowd *crowd = context;
    assert_false(crowd->found[item]);
    return crowd->found[item] = true;
}

static void check_query_after_update(Crowd *crowd, int layout) {
    size_t moved = random_bits(&crowd->random) % crowd->count;
    crowd->boxes[moved] = random_box(crowd, layout);
    tree_update(&crowd->tree, moved, crowd->boxes[moved], crowd->filters[moved]);
    Box area = random_box(crowd, layout);
    Filter filter = random_filter(crowd);
    memset(crowd->found, 0, sizeof crowd->found);
    tree_query(&crowd->tree, random_bits(&crowd->random) % crowd->count, area, filter, note_found, crowd);
    for (size_t i = 0; i < crowd->count; i++)
        assert_int_equal(crowd->found[i], box_touches(area, crowd->boxes[i]) &&
                                              layers_meet(filter, crowd->filters[i]) &&
                                              (filter.roles & crowd->filters[i].roles));
}

TEST(pairs_and_queries_equal_brute_force_in_every_layout) {
    static const size_t counts[] = {1, 2, 8, 9, 64, 65, 513, MOST};
    static Crowd crowd = {.storage.heap = &crowd.heap, .random = {1}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        tree_resize(&crowd.tree, &crowd.storage, crowd.count = counts[i]);
        for (int round = 0; round < 10; round++) {
            scatter(&crowd, round % 5);
            check_pairs(&crowd);
            for (int query = 0; query < 20; query++) check_query_after_update(&crowd, round % 5);
        }
    }
    heap_free(&crowd.heap);
}

TEST(pairs_equal_brute_force_while_items_come_and_go) {
    static Crowd crowd = {.storage.heap = &crowd.heap, .random = {3}};
    uint32_t new_item[MOST];
    for (int round = 0; round < 40; round++) {
        size_t former_count = crowd.count, kept = 0;
        for (size_t i = 0; i < former_count; i++)
            new_item[i] = random_bits(&crowd.random) % 4 ? (uint32_t)kept++ : MOST;
        crowd.count = kept + random_bits(&crowd.random) % (round % 8 < 4 ? MOST - kept + 1 : 1);
        tree_renumber(&crowd.tree, &crowd.storage, new_item, crowd.count);
        scatter(&crowd, round % 5);
        check_pairs(&crowd);
    }
    assert_true(crowd.tree.is_sorted);
    heap_free(&crowd.heap);
}

TEST(a_ray_visits_every_box_on_its_way) {
    static Crowd crowd = {.storage.heap = &crowd.heap, .random = {2}, .count = MOST};
    tree_resize(&crowd.tree, &crowd.storage, MOST);
    scatter(&crowd, 0);
    tree_sort(&crowd.tree);
    for (int round = 0; round < 100; round++) {
        Box ends = random_box(&crowd, 0);
        Vector from = {ends.left, ends.top},
               travel = {round % 3 ? quarters(&crowd, 600) - 300 : 0, quarters(&crowd, 600) - 300};
        memset(crowd.found, 0, sizeof crowd.found);
        tree_cast_ray(&crowd.tree, &(Ray){from, travel, 1}, (Filter){7, 7, TREE_ANY}, note_found, &crowd);
        for (int sample = 0; sample <= 64; sample++) {
            Vector at = along(from, travel, sample / 64.0);
            for (size_t i = 0; i < MOST; i++)
                if (crowd.filters[i].layer && crowd.filters[i].mask &&
                    box_touches(crowd.boxes[i], (Box){at.x, at.y, at.x, at.y}))
                    assert_true(crowd.found[i]);
        }
    }
    heap_free(&crowd.heap);
}

TEST(a_crowd_that_cannot_meet_is_dismissed_whole) {
    enum { COUNT = 20000 };
    Tree tree = {0};
    Heap heap = {0};
    Storage storage = {.heap = &heap};
    Pairs pairs = {0};
    tree_resize(&tree, &storage, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        tree_set(&tree, i, (Box){0, 0, 9, 9}, (Filter){2U << i % 2, i % 2 ? 2 : 1, TREE_MOVING});
    assert_true(tree_find_pairs(&tree, &pairs, 0));
    assert_in_range(tree.upkeep.best_work, 0, COUNT / 100);
    heap_free(&heap);
    array_free(&pairs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_and_queries_equal_brute_force_in_every_layout),
        cmocka_unit_test(pairs_equal_brute_force_while_items_come_and_go),
        cmocka_unit_test(a_ray_visits_every_box_on_its_way),
        cmocka_unit_test(a_crowd_that_cannot_meet_is_dismissed_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
