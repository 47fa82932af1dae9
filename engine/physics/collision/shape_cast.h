/* Moves a body outside its sweep, at one moment of the step, without letting it into a solid. */
#pragma once

#include "physics/collision/broad_phase.h"

typedef struct Obstacle {
    SolverBody *body; /* NULL for none. */
    Hit hit;
} Obstacle;

/* The first solid in the body's way, as things stand at `time`, whose role is at most `last_role`. */
Obstacle shape_cast(BroadPhase *broad, const SolverBody *body, Vector travel, double time, Role last_role);

/* Moves the body as far as shape_cast lets it. */
void move_until_blocked(BroadPhase *broad, SolverBody *body, Vector travel, double time, Role last_role);

/* Sets a body that was found to touch a level or upright face exactly on it, so rounding never adds up. */
void snap_to_face(SolverBody *body, const Hit *hit);
