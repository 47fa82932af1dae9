/* The cells that can be seen from one, by symmetric shadow casting. */
#pragma once

#include "scene/tile_layer.h"

enum { SIGHT_RADIUS_LIMIT = 1024 };

/* The numbers of the tiles that block sight, in any order. */
typedef struct OpaqueTiles {
    Cell *numbers;
    size_t count;
} OpaqueTiles;

/* Appends each of them once, `eye` first. An open cell is seen if the line between the two centres is clear,
 * and a wall if a line to any part of it is. The radius is in cells. Unless it is NULL, `opaque` says what is
 * a wall; it gets sorted. */
void tile_sight_find(const TileLayer *layer, CellPlace eye, double radius, const OpaqueTiles *opaque,
                     CellList *seen);
