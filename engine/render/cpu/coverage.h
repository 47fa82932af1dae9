/* The exact area of each pixel that a polygon's strip covers. */
#pragma once

#include "render/cpu/tile.h"

typedef struct Coverage {
    float rows[STRIP_HEIGHT]
              [TILE_SIZE + MOST_LANES]; /* Signed, and beyond 1 where the polygon overlaps itself. */
} Coverage;

/* Measures the pixels of `box`, a part of the strip no wider than a tile. The box's corner is rows[0][0]. */
void coverage_measure(Coverage *coverage, PixelBox box, const Edge *edges, size_t edge_count);
