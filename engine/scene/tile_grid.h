/* The tiles of a grid that a game makes in code. */
#pragma once

#include "scene/picture.h"
#include "scene/tile_set.h"

enum { GRID_TILE_LIMIT = 1 << 20 };

/* How many whole tiles the picture's rows hold, and how many rows there are. Its sprite, if any, says how to
 * cut them; otherwise each has the cell's size. */
PixelSize tile_grid_measure(const Picture *picture, Vector cell);

/* For a layer that is TILES_SOLID: only the tiles whose numbers are in `solids` block. With a picture, which
 * is not rotated and has no more than GRID_TILE_LIMIT tiles, they are its tiles; with NULL, the solid ones
 * alone. It sorts `solids`. NULL when out of memory. */
Blob *tile_grid_create(Store *store, const Picture *picture, Vector cell, uint32_t *solids,
                       size_t solid_count);
