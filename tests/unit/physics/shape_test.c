#include "base/random.h"
#include "physics/collision/shape.h"
#include "unit.h"

static Shape random_shape(Random *random, ShapeKind kind) {
    double x = random_between(random, -60, 60), y = random_between(random, -60, 60);
    double width = random_between(random, 1, 40),
           height = kind == SHAPE_CIRCLE ? width : random_between(random, 1, 40);
    Shape shape = {.box = {x, y, x + width, y + height}, .radius = width / 2, .kind = kind};
    if (kind != SHAPE_SLOPE) return shape;
    double low = y + height * lesser(1, random_between(random, 0.1, 2));
    bool rises = random_bits(random) % 2;
    shape.top_at_left = rises ? low : y;
    shape.top_at_right = rises ? y : low;
    return shape;
}

static Manifold manifold_on_the_way(const Shape *a, const Shape *b, Vector travel, double fraction) {
    Shape moved = shape_moved(*a, times(travel, fraction));
    return shape_collide(&moved, b);
}

/* Sweeps and manifolds are worked out in unrelated ways, so each checks the other. */
TEST(a_sweep_stops_where_the_gap_first_closes) {
    Random random = {1};
    int hits = 0;
    for (int round = 0; round < 30000; round++) {
        Shape a = random_shape(&random, round % 2), b = random_shape(&random, round % 3);
        Vector travel = {random_between(&random, -150, 150),
                         round % 7 ? random_between(&random, -150, 150) : 0};
        if (shape_collide(&a, &b).distance <= 0) continue;
        Hit hit = {0};
        bool stops = shape_sweep(&a, &b, travel, &hit);
        for (int sample = 0; sample <= 32; sample++)
            assert_true(
                manifold_on_the_way(&a, &b, travel, (stops ? hit.fraction : 1) * sample / 32).distance >
                -1e-6);
        if (!stops) continue;
        Manifold manifold = manifold_on_the_way(&a, &b, travel, hit.fraction);
        assert_true(fabs(manifold.distance) < 1e-6);
        assert_true(dot(manifold.normal, hit.normal) > 1 - 1e-6);
        hits++;
    }
    assert_true(hits > 1000);
}

TEST(touching_shapes_hit_only_if_they_close) {
    Shape ground = {.box = {0, 10, 100, 20}, .kind = SHAPE_BOX};
    Hit hit;
    for (int kind = SHAPE_BOX; kind <= SHAPE_CIRCLE; kind++) {
        Shape body = {.box = {5, 0, 15, 10}, .radius = 5, .kind = kind};
        assert_false(shape_sweep(&body, &ground, (Vector){50, 0}, &hit));
        assert_false(shape_sweep(&body, &ground, (Vector){50, -1}, &hit));
        assert_true(shape_sweep(&body, &ground, (Vector){50, 1}, &hit));
        assert_true(hit.fraction == 0 && hit.normal.y == -1 && hit.face == 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_stops_where_the_gap_first_closes),
        cmocka_unit_test(touching_shapes_hit_only_if_they_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
