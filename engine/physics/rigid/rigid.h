/* The contact solver's step. It moves the bodies that tumble, have joints or parts, or lie in a heap or a
 * crowd, and all that those touch. It runs before the arcade solver, which sees them as kinematic bodies. */
#pragma once

#include "physics/rigid/continuous.h"
#include "physics/rigid/dormancy.h"
#include "physics/rigid/guests.h"
#include "physics/rigid/selection.h"

typedef struct RigidSolver {
    BroadPhase *broad;
    ContactLog *log;
    RigidBodies bodies;
    Joints joints;
    Clusters clusters;
    Dormancy dormancy;
    ContactFinder finder;
    Islands islands;
    Guests guests;
    Solver solver;
    Continuous continuous;
    Pairs sensor_pairs;
    bool is_running; /* It has any body in this step. */
    bool is_awake;   /* It solved a constraint in the last one. */
    size_t work;     /* How many bodies and constraints that had. */
} RigidSolver;

/* Connects each stage to what it reads and writes. The solver must not move afterwards. */
void rigid_init(RigidSolver *rigid, BroadPhase *broad, ContactLog *log);

/* Forgets the past, and releases the joints. */
void rigid_reset(RigidSolver *rigid);

/* Follows a rebuild of the proxies. */
void rigid_renumber(RigidSolver *rigid);

/* First in a step: has the other cores stand by, if the last step was large enough to share. */
void rigid_begin_step(RigidSolver *rigid);

/* Returns whether the other solvers have anything left to do. */
bool rigid_step(RigidSolver *rigid);

/* Once the other solvers have run. */
void rigid_finish_step(RigidSolver *rigid);
