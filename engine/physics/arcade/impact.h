/* The response to one impact. */
#pragma once

#include "physics/arcade/arcade_body.h"

typedef struct Impact {
    double time;
    Hit hit;
    Pair pair;
    uint16_t version_a, version_b; /* Of its bodies when it was predicted. */
} Impact;

/* Brings the bodies to the moment of the impact, and changes their velocities and motions. If the step is
 * over its budget of work, that exhausts them. */
void impact_resolve(const Impact *impact, ArcadeBody *a, ArcadeBody *b, double seconds, bool is_over_budget);
