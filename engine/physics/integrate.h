/* The first stage of a step. Most bodies meet nothing, so each is moved as if it were alone, in the same pass
 * that sets its leaf of the broad phase. Its proxy saves what it was, in case a solver must start it over. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/crowd.h"
#include "physics/rigid/rigid_body.h"

typedef struct Integration {
    Platforms lifts; /* The solid kinematic bodies that a script has raised, in order of proxy. */
    double checksum; /* Of the positions that it found. */
    bool has_steered;
} Integration;

/* Also places the turned colliders, and lists the soft bodies in the crowd. */
void integrate(BroadPhase *broad, Crowd *crowd, RigidBodies *rigid, Integration *result);
