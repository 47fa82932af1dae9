#include "app/pacer.h"
#include "base/random.h"
#include "unit.h"

TEST(runs_sixty_steps_a_second_at_any_refresh_rate) {
    const double refresh_rates[] = {30, 59.94, 60, 75, 144, 240};
    for (size_t i = 0; i < sizeof refresh_rates / sizeof *refresh_rates; i++) {
        Pacer pacer = {0};
        Random random = {i};
        int steps = 0;
        for (int frame = 1; frame < 10 * refresh_rates[i]; frame++)
            steps +=
                pacer_take_steps(&pacer, frame / refresh_rates[i] + random_between(&random, 0, 1e-3), 60);
        assert_int_equal(steps + pacer_take_steps(&pacer, 10.001, 60), 600);
    }
}

TEST(blended_positions_advance_evenly_at_144_hz) {
    Pacer pacer = {0};
    int steps = 0;
    for (int frame = 1; frame <= 1000; frame++) {
        steps += pacer_take_steps(&pacer, frame / 144.0, 60);
        assert_float_equal(steps + pacer.accumulator, frame * 60 / 144.0, 1e-4);
    }
}

TEST(catches_up_only_a_little_after_a_stall) {
    Pacer pacer = {0};
    assert_int_equal(pacer_take_steps(&pacer, 30, 60), 6);
    assert_int_equal(pacer_take_steps(&pacer, 30.001, 60), 0);
    assert_int_equal(pacer_take_steps(&pacer, pacer_next_step_time(&pacer, 60), 60), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_sixty_steps_a_second_at_any_refresh_rate),
        cmocka_unit_test(blended_positions_advance_evenly_at_144_hz),
        cmocka_unit_test(catches_up_only_a_little_after_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
