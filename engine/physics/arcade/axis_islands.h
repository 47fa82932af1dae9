/* Bodies that press on each other along an axis, with nothing immovable to stop them, form an island that
 * goes on as one, at the speed that keeps its momentum. Passing impulses from each to the next would only
 * approach that, the more slowly the longer the row and the more uneven its masses. */
#pragma once

#include "physics/arcade/arcade_body.h"
#include "physics/collision/narrow_phase.h"

/* A node of a union-find forest. Only a root's mass and speed count. */
typedef struct Island {
    uint32_t parent;
    double mass, speed;
} Island;

/* Scratch. Zeroed, it is ready. */
typedef struct AxisIslands {
    ARRAY(Island) nodes; /* By id. */
    Sorter order;        /* Of contacts, along the axis. */
} AxisIslands;

/* `bodies` has one for each id. Returns whether any pressed on another, and so velocities changed. */
bool axis_islands_solve(AxisIslands *islands, const NarrowPhase *narrow, ArcadeBody *bodies);
