/* Finds velocities with which no body presses into one that it already touches. Constraints propagate from
 * whatever is immovable, which is exact for stacks and rows, and islands settle the rows that are free to
 * move. Heaps, which neither can solve, have gone to the contact solver. */
#pragma once

#include "physics/arcade/axis_islands.h"
#include "physics/collision/contact_log.h"

typedef struct QueueMark {
    uint8_t visits;
    bool queued;
} QueueMark;

typedef struct Resting {
    NarrowPhase *narrow;
    ArcadeBodies *bodies;
    ContactLog *log;
    /* Scratch. */
    ARRAY(uint32_t) queue;  /* Of bodies whose neighbours have yet to hear of their constraints. */
    ARRAY(QueueMark) marks; /* By id. */
    AxisIslands islands;
} Resting;

/* Sets the bodies' `velocity` and `constraints`. Contacts that bounce are left to toi.h. */
void resting_solve(Resting *stage);
