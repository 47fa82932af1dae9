/* How a body's velocity yields to what it cannot move, and how two bodies share an impulse. */
#pragma once

#include "physics/arcade/arcade_body.h"

/* Of two with one normal, the more demanding stays. With no room left, the weakest goes. */
void constraints_add(ArcadeBody *body, Constraint constraint);

/* Changes the velocity as little as satisfies the constraints. If none does, the weakest give way, and the
 * result is false. Then drops those that the body is leaving. */
bool constraints_solve(ArcadeBody *body);

/* Drops the constraints that the velocity does not run along. */
void constraints_prune(ArcadeBody *body);

/* The constraint that the body stands on, or NULL. */
const Constraint *constraints_ground(const ArcadeBody *body);

/* Whether they block a push, and if so the role of the body at their root. */
bool constraints_block(const ArcadeBody *body, Vector push, uint8_t *role);

/* The speed of a constraint that a blocked body passes on. Only a kinematic body, or a character that lifts
 * its load, does work through it: two wedged balls that drove each other would speed up without end. */
double propagated_speed(const ArcadeBody *body, Constraint constraint);

/* Gives two dynamic bodies equal and opposite impulses, as far as their constraints let them move. */
void exchange_impulse(ArcadeBody *a, ArcadeBody *b, Vector normal, double bounce);

/* The bounce of an impact at this speed; 0 if it is no more than a resting body's weight would cause. */
double restitution(const ArcadeBody *a, const ArcadeBody *b, Vector normal, double speed, double seconds);
