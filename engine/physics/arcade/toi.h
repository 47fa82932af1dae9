/* Continuous collision: moves the bodies through the step, from one time of impact to the next. Every impact
 * is predicted by a sweep and resolved at its own moment, so nothing tunnels at any speed. */
#pragma once

#include "physics/arcade/impact.h"
#include "physics/collision/broad_phase.h"
#include "physics/collision/contact_log.h"
#include "physics/collision/narrow_phase.h"

typedef struct Toi {
    BroadPhase *broad;
    NarrowPhase *narrow;
    ArcadeBodies *bodies;
    ContactLog *log;
    Pairs near_at_end; /* Output: those that may touch at the end of the step, with repeats. */
    /* Scratch. */
    ARRAY(Impact) impacts;
    ARRAY(Keyed) queue; /* A binary heap of the impacts still to come, keyed by time. */
    size_t work_limit;  /* For the broad phase's `work`. */
} Toi;

/* Leaves each body with the sweep that takes it to the end of the step. */
void toi_solve(Toi *toi);
