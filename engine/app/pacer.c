#include "app/pacer.h"

#include "base/maths.h"

int pacer_take_steps(Pacer *pacer, double now, double rate) {
    double most = greater(2, PACER_CATCH_UP_SECONDS * rate);
    pacer->accumulator += clamp((now - pacer->last_time) * rate, 0, most);
    pacer->last_time = now;
    int steps = (int)(pacer->accumulator + 1e-6); /* Waking exactly on time must not miss by a rounding. */
    pacer->accumulator -= steps;
    return steps;
}

double pacer_next_step_time(const Pacer *pacer, double rate) {
    return pacer->last_time + (1 - pacer->accumulator) / rate;
}
