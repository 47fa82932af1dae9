/* What changes a body's own velocity at the start of a step: its damping, and its target. */
#pragma once

#include "physics/collision/solver_set.h"

/* Zeroed, it is ready for a step. */
typedef struct Steering {
    const Figure *target; /* The last one, which a crowd mostly shares. NULL if no body has one. */
    Vector centre;
} Steering;

void steering_damp(Body *body, double seconds);

/* For a body whose tuning has a target. One with weight is steered only sideways. */
void steering_steer(Steering *steering, const SolverSet *set, const Figure *figure);

/* For a dynamic or kinematic body that has a tuning. */
static inline void steering_apply(Steering *steering, const SolverSet *set, const Figure *figure) {
    const BodyTuning *tuning = figure->body->tuning;
    if (tuning->damping + tuning->spin_damping > 0) steering_damp(figure->body, set->seconds);
    if (tuning->target.figure) steering_steer(steering, set, figure);
}
