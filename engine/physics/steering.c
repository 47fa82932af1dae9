#include "physics/steering.h"

#include "scene/placement.h"

/* A damped speed below this becomes 0, so that the body comes to rest. */
#define NEGLIGIBLE 1e-6

static double damped(double speed, double kept) {
    return kept < 1 && fabs(speed) < NEGLIGIBLE ? 0 : speed * kept;
}

void steering_damp(Body *body, double seconds) {
    BodyTuning *tuning = body->tuning;
    double kept = exp(-tuning->damping * seconds);
    body->vx = damped(body->vx, kept);
    body->vy = damped(body->vy, kept);
    if (tuning->spin != 0) tuning->spin = damped(tuning->spin, exp(-tuning->spin_damping * seconds));
}

void steering_steer(Steering *steering, const SolverSet *set, const Figure *figure) {
    Body *body = figure->body;
    const Figure *target = figure_follow(body->tuning->target);
    if (!target || !figure_in_scene(target)) return;
    if (target != steering->target) *steering = (Steering){target, figure_world_centre(target)};
    Vector way = minus(steering->centre, plus(figure_position(figure), box_centre(figure_extent(figure))));
    bool has_weight = body->kind == BODY_DYNAMIC && set->gravity * body->gravity_scale != 0;
    if (has_weight) way.y = 0;
    double distance = magnitude(way), speed = body->tuning->target_speed;
    /* It slows in its last step, so as not to overshoot. */
    double factor = distance > fabs(speed) * set->seconds || (speed < 0 && distance > 0) ? speed / distance
                                                                                         : 1 / set->seconds;
    body->vx = way.x * factor + 0;
    if (!has_weight) body->vy = way.y * factor + 0;
}
