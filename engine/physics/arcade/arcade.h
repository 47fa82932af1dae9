/* The solver for dynamic bodies that do not rotate. No stage of it moves a body into another, so there is no
 * penetration to correct, and nothing sinks. */
#pragma once

#include "physics/arcade/depenetration.h"
#include "physics/arcade/finalize.h"
#include "physics/arcade/resting.h"
#include "physics/arcade/riding.h"
#include "physics/arcade/toi.h"

typedef struct ArcadeSolver {
    ArcadeBodies bodies;
    Depenetration depenetration;
    Riding riding;
    Resting resting;
    Toi toi;
    Finalize finalize;
} ArcadeSolver;

/* Connects each stage to what it reads and writes. The solver must not move afterwards. */
void arcade_init(ArcadeSolver *solver, BroadPhase *broad, NarrowPhase *narrow, ContactLog *log);

/* Moves the solver set's dynamic bodies through the step, and writes them back to the scene. */
void arcade_step(ArcadeSolver *solver, BroadPhase *broad, NarrowPhase *narrow);
