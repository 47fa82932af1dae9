/* The first stage of a step. Most bodies meet nothing, so each is moved as if it were alone, in the same pass
 * that sets its leaf of the broad phase. Its proxy saves what it was, in case a solver must start it over. */
#pragma once

#include "physics/collision/broad_phase.h"

/* Also fills `lifts` with the solid kinematic bodies that a script has raised, in order of proxy. Returns a
 * checksum of the positions that it found. */
double integrate(BroadPhase *broad, Platforms *lifts);
