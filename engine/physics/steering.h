/* What changes a body's own velocity at the start of a step: its damping, and its target. */
#pragma once

#include "physics/collision/solver_set.h"

enum { STEERING_GRIDS = 8 };

/* Zeroed, it is ready for a step. */
typedef struct Steering {
    bool has_steered;
    const Figure *target; /* The last one, which a crowd mostly shares. */
    Vector centre;
    /* Where the grids of the latest fields lie in the world. */
    const TileLayer *grids[STEERING_GRIDS];
    Vector origins[STEERING_GRIDS];
    size_t grid_count;
} Steering;

void steering_damp(Body *body, double seconds);

/* For a body whose tuning has a target or a field. One with weight is steered only sideways. */
void steering_steer(Steering *steering, const SolverSet *set, const Figure *figure);

/* For a dynamic or kinematic body that has a tuning. */
static inline void steering_apply(Steering *steering, const SolverSet *set, const Figure *figure) {
    const BodyTuning *tuning = figure->body->tuning;
    if (tuning->damping + tuning->spin_damping > 0) steering_damp(figure->body, set->seconds);
    if (tuning->target.figure || tuning->field) steering_steer(steering, set, figure);
}
