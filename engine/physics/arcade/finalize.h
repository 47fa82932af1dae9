/* The end of the arcade step: finds what the bodies touch and the velocity that they keep, and writes them
 * back to the scene. */
#pragma once

#include "physics/arcade/arcade_body.h"
#include "physics/collision/broad_phase.h"
#include "physics/collision/contact_log.h"
#include "physics/collision/narrow_phase.h"

typedef struct Finalize {
    BroadPhase *broad;
    NarrowPhase *narrow;
    ArcadeBodies *bodies;
    ContactLog *log;
    ARRAY(bool) near_terrain; /* Scratch, by id: it ends the step within the bounds of some. */
} Finalize;

/* `pairs` holds all that may touch at the end of the step. */
void finalize_bodies(Finalize *stage, const Pairs *pairs);
