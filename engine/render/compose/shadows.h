/* What blocks light, and the walls that this puts round each light. */
#pragma once

#include "render/compose/tile_cache.h"
#include "scene/placement.h"

typedef struct Occluder {
    const Figure *figure;
    Placement placement; /* From its own coordinates to the target. */
    Box extent, bounds;  /* In the first, and on the second. */
} Occluder;

/* Zeroed, it is empty. */
typedef struct Shadows {
    ARRAY(Occluder) occluders;
    ARRAY(Vector) points; /* Scratch. */
} Shadows;

bool figure_blocks_light(const Figure *figure);
void shadows_add_occluder(Shadows *shadows, const Figure *figure, Placement placement, Box extent);

/* Appends to the frame the walls of a light at that point of the target. They are right within `area`, which
 * holds the point. */
void shadows_add_walls(Shadows *shadows, TileCache *tiles, Vector light, Box area, DrawFrame *frame);
void shadows_free(Shadows *shadows);
