/* Keeps the solver's results out of static solids. Its contacts are springs, and cover only what each body
 * was heading for, so a body that is squeezed or struck could otherwise pass through a wall. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/contacts.h"

/* As much of its root's motion as one shape can make. */
typedef struct Stop {
    uint32_t root;
    Vector travel;
    double angle;
} Stop;

typedef struct Continuous {
    RigidBodies *bodies;
    /* Scratch. */
    ARRAY(bool) has_static; /* By id: the broad phase paired it with a static solid. */
    ARRAY(Stop) stops;
} Continuous;

/* Shortens the owned bodies' motions. An upright one stays out exactly, and a turned one to within a pixel.
 */
void continuous_limit(Continuous *stage, const ContactFinder *finder, BroadPhase *broad);
