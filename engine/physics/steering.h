/* What changes a body's own velocity at the start of a step: its damping, and its target. */
#pragma once

#include "physics/collision/solver_set.h"

enum { STEERING_GRIDS = 8 };

/* Zeroed, it is ready for a step. */
typedef struct Steering {
    bool has_steered;
    FigureLink target; /* The last one, which a crowd mostly shares. */
    Vector centre;
    /* Where the grids of the latest fields lie in the world. */
    const TileLayer *grids[STEERING_GRIDS];
    Vector origins[STEERING_GRIDS];
    size_t grid_count;
} Steering;

void steering_damp(Body *body, double seconds);

Vector steering_way_along_field(Steering *steering, const SolverSet *set, const Figure *figure);

/* Makes it the last target. False if it is not in the scene. */
bool steering_find_target(Steering *steering, FigureLink link);

/* One with weight is steered only sideways. It slows in its last step, so as not to overshoot. */
INLINED void steering_head(Steering *steering, const SolverSet *set, Body *body, Vector way, double speed) {
    bool has_weight = body->kind == BODY_DYNAMIC && set->gravity * body->gravity_scale != 0;
    if (has_weight) way.y = 0;
    double distance = magnitude(way);
    double factor = distance > fabs(speed) * set->seconds || (speed < 0 && distance > 0) ? speed / distance
                                                                                         : 1 / set->seconds;
    body->vx = way.x * factor + 0;
    if (!has_weight) body->vy = way.y * factor + 0;
    steering->has_steered = true;
}

/* For a dynamic or kinematic body that has a tuning. `drawn` is its figure_extent. */
INLINED void steering_apply(Steering *steering, const SolverSet *set, const Figure *figure, Box drawn) {
    Body *body = figure->body;
    const BodyTuning *tuning = body->tuning;
    if (tuning->damping + tuning->spin_damping > 0) steering_damp(body, set->seconds);
    if (tuning->field) {
        steering_head(steering, set, body, steering_way_along_field(steering, set, figure),
                      fabs(tuning->target_speed));
    } else if (tuning->target.figure) {
        bool is_last = tuning->target.figure == steering->target.figure &&
                       tuning->target.serial == steering->target.serial;
        if (!is_last && !steering_find_target(steering, tuning->target)) return;
        Vector way = minus(steering->centre, plus(figure_position(figure), box_centre(drawn)));
        steering_head(steering, set, body, way, tuning->target_speed);
    }
}
