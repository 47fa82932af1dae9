#include "base/random.h"
#include "physics/collision/disc_grid.h"
#include "unit.h"

enum { MOST = 600 };

static struct {
    Heap heap;
    Storage storage;
    DiscGrid grid;
    Random random;
    Disc discs[MOST];
    uint8_t listed[MOST][MOST];
    size_t pair_count;
} crowd = {.storage.heap = &crowd.heap, .random = {1}};

static void note_pairs(__attribute__((unused)) void *context, const Pair *pairs, size_t count) {
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        assert_true(pair->a != pair->b && !crowd.listed[pair->a][pair->b]);
        crowd.listed[pair->a][pair->b] = crowd.listed[pair->b][pair->a] = true;
    }
    crowd.pair_count += count;
}

static void find_pairs(size_t count) {
    memset(crowd.listed, 0, sizeof crowd.listed);
    crowd.pair_count = 0;
    disc_grid_find_pairs(&crowd.grid, &crowd.storage, crowd.discs, count, note_pairs, NULL);
}

/* In two groups, `apart` from each other. One in eight has a size of its own. */
static void scatter(size_t count, Vector span, double apart) {
    for (size_t i = 0; i < count; i++) {
        double shift = i % 2 ? apart : -apart, size = i % 8 ? 0 : random_between(&crowd.random, -4, 7);
        Vector centre = {random_between(&crowd.random, 0, span.x), random_between(&crowd.random, 0, span.y)};
        crowd.discs[i] =
            (Disc){plus(centre, (Vector){shift, shift / 3}), .radius = (float)(5 * exp2(size)),
                   .layer = count % 2 ? 1 : random_bits(&crowd.random) % 4, .mask = 1 + 2 * (i % 3 > 0)};
    }
}

TEST(every_overlap_is_found_once_at_any_sizes_and_extent) {
    static const Vector spans[] = {{400, 400}, {1, 9000}, {9000, 1}, {3000, 3000}};
    static const size_t counts[] = {1, 2, 9, 40, MOST};
    size_t overlaps = 0;
    for (size_t round = 0; round < 60; round++) {
        size_t count = counts[round % 5];
        scatter(count, times(spans[round % 4], sqrt((double)count / MOST)),
                (const double[]){0, 1e4, 1e9}[round % 3]);
        find_pairs(count);
        for (size_t a = 0; a < count; a++)
            for (size_t b = 0; b < a; b++) {
                const Disc *one = &crowd.discs[a], *other = &crowd.discs[b];
                double gap = magnitude(minus(one->centre, other->centre)) - one->radius - other->radius;
                bool meets = one->layer & other->mask && other->layer & one->mask;
                overlaps += gap < 0 && meets;
                if (gap < 0) assert_int_equal(crowd.listed[a][b], meets);
                if (gap > 1 && round % 3 < 2) assert_false(crowd.listed[a][b]);
            }
    }
    assert_true(overlaps > 2000);
    heap_free(&crowd.heap);
    crowd.grid = (DiscGrid){0};
    crowd.storage = (Storage){.heap = &crowd.heap};
}

TEST(a_crowd_on_one_spot_gives_each_disc_a_few_dozen_pairs) {
    for (size_t i = 0; i < MOST; i++) crowd.discs[i] = (Disc){{7, 7}, .radius = 5, .layer = 1, .mask = 1};
    find_pairs(MOST);
    assert_in_range(crowd.pair_count, 16 * MOST, 32 * MOST);
    heap_free(&crowd.heap);
}

TEST(a_pile_hides_no_pair_that_shares_its_cell_or_its_cells_number) {
    crowd.grid = (DiscGrid){0};
    crowd.storage = (Storage){.heap = &crowd.heap};
    for (size_t i = 0; i < 200; i++) crowd.discs[i] = (Disc){{0, 0}, .radius = 5, .layer = 2, .mask = 4};
    for (int x = 0; x < 6000; x += 10) {
        crowd.discs[0] = (Disc){{x + 1, 0}, .radius = 5, .layer = 1, .mask = 1};
        crowd.discs[199] = (Disc){{x + 3, 0}, .radius = 5, .layer = 1, .mask = 1};
        find_pairs(200);
        assert_true(crowd.pair_count == 1 && crowd.listed[0][199]);
    }
    heap_free(&crowd.heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_overlap_is_found_once_at_any_sizes_and_extent),
        cmocka_unit_test(a_crowd_on_one_spot_gives_each_disc_a_few_dozen_pairs),
        cmocka_unit_test(a_pile_hides_no_pair_that_shares_its_cell_or_its_cells_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
