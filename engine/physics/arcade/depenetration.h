/* Parts bodies that overlap as a step starts, which only a script or a crush can cause. It changes positions
 * and no velocities, so nothing is flung. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/collision/contact_log.h"
#include "physics/collision/narrow_phase.h"

typedef struct Correction {
    Vector shift;
    bool escaped; /* It has been moved out of the static solids. */
    bool forced;  /* Something immovable has displaced it, directly or not, so it does not yield. */
} Correction;

typedef struct Depenetration {
    BroadPhase *broad;
    ContactLog *log;
    /* Scratch. */
    ARRAY(Correction) corrections; /* By id. */
    Sorter order;                  /* Of contacts. */
} Depenetration;

/* Afterwards the pairs and contacts must be found again. */
void depenetrate(Depenetration *stage, const NarrowPhase *narrow);
