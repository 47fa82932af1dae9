/* What blocks light, and what a light sees past it. */
#pragma once

#include "render/compose/visibility.h"
#include "scene/placement.h"

typedef struct Occluder {
    const Figure *figure;
    Placement placement; /* From its own coordinates to the target. */
    Box extent, bounds;  /* In the first, and on the second. */
} Occluder;

/* Zeroed, it is empty. */
typedef struct Shadows {
    ARRAY(Occluder) occluders;
    Visibility visibility;
    ARRAY(Vector) points; /* Scratch. */
} Shadows;

bool figure_blocks_light(const Figure *figure);
void shadows_add_occluder(Shadows *shadows, const Figure *figure, Placement placement, Box extent);

/* Leaves in `visibility` what is seen from the origin of `light`, a placement on the target. It is right
 * within `area` of the target, which holds that origin. */
void shadows_cast(Shadows *shadows, const Placement *light, Box area);
void shadows_free(Shadows *shadows);
