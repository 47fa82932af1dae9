/* A standing body's velocity is relative to what it stands on. This stage adds that motion, its carry,
 * from the ground up, so that a rider keeps its place however a platform starts, stops or turns. Friction
 * acts in the same pass. */
#pragma once

#include "physics/arcade/arcade_body.h"
#include "physics/collision/narrow_phase.h"

typedef struct Riding {
    NarrowPhase *narrow;
    ArcadeBodies *bodies;
    /* Scratch. */
    ARRAY(uint32_t) queue;           /* Of riders, each after its support. */
    ARRAY(const Contact *) supports; /* By id, for riders: the contact that carries it. */
    ARRAY(bool) has_footing;         /* By id: something is under it. */
} Riding;

/* Sets the riders' `velocity`, `carry` and `platform_motion`. */
void riding_solve(Riding *stage, const Pairs *pairs);
