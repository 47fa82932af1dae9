#include "base/random.h"
#include "render/frame/visibility.h"
#include "scene/extent.h"
#include "unit.h"

#include <math.h>

static double side_of(Vector a, Vector b, Vector point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static bool hides(Vector a, Vector b, Vector point) {
    Vector origin = {0, 0};
    return side_of(a, b, origin) * side_of(a, b, point) < -1e-20 &&
           side_of(origin, point, a) * side_of(origin, point, b) < 0;
}

/* On a grid, segments share ends, overlap, and lie along the diagonals and through the origin. */
static Vector random_point(Random *random, bool on_grid, Vector near, double spread) {
    Vector point = {near.x + random_between(random, -spread, spread),
                    near.y + random_between(random, -spread, spread)};
    return on_grid ? (Vector){round(point.x * 8) / 8, round(point.y * 8) / 8} : point;
}

TEST(the_outline_holds_just_the_points_whose_line_of_sight_crosses_no_segment) {
    enum { MOST_SEGMENTS = 60 };
    Random random = {1};
    Visibility visibility = {0};
    int seen = 0, hidden = 0;
    for (int round = 0; round < 1200; round++) {
        Vector ends[MOST_SEGMENTS][2];
        int count = round / 2 % MOST_SEGMENTS;
        visibility_begin(&visibility);
        for (int i = 0; i < count; i++) {
            ends[i][0] = random_point(&random, round % 2, (Vector){0, 0}, 1.3);
            ends[i][1] = random_point(&random, round % 2, ends[i][0], count < 8 ? 3 : 0.4);
            visibility_add_segment(&visibility, ends[i][0], ends[i][1]);
        }
        visibility_trace(&visibility);
        for (int sample = 0; sample < 100; sample++) {
            Vector point = random_point(&random, false, (Vector){0, 0}, 1);
            bool is_hidden = false;
            for (int i = 0; i < count; i++) is_hidden |= hides(ends[i][0], ends[i][1], point);
            assert_int_equal(
                polygon_holds((Points){visibility.outline.items, visibility.outline.count}, point),
                !is_hidden);
            assert_true(visibility.is_blocked || !is_hidden);
            (*(is_hidden ? &hidden : &seen))++;
        }
    }
    assert_true(seen > 20000 && hidden > 20000);
    visibility_free(&visibility);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outline_holds_just_the_points_whose_line_of_sight_crosses_no_segment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
