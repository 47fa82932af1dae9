/* A shortest way between two cells, by A*. */
#pragma once

#include "scene/tile_walls.h"

/* Appends the way's cells from `start` to `goal`, or nothing if there is none. With `diagonals`, squares also
 * connect at a corner that no wall touches, at a cost of the root of 2. With `into_wall`, the goal may be a
 * wall. */
void tile_path_find(TileWalls *walls, const TileLayout *layout, CellPlace start, CellPlace goal,
                    bool diagonals, bool into_wall, CellList *way);
