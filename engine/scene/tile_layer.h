/* A grid of tiles, drawn and collided as one figure whose (x, y) is the grid's origin. */
#pragma once

#include "base/maths.h"
#include "scene/object.h"

typedef struct TileLayer TileLayer;

typedef enum SolidShape {
    SOLID_BOX,
    SOLID_ONE_WAY,
    SOLID_SLOPE, /* Solid below the line from (left, top_at_left) to (right, top_at_right). */
} SolidShape;

typedef struct TileSolid {
    Box box;
    double top_at_left, top_at_right;
    SolidShape shape;
} TileSolid;

typedef void TileSolidVisitor(void *context, const TileSolid *solid);

/* Visits, row by row, the solids of the cells that touch `area`. All is measured from the grid's origin. */
void tile_layer_visit_solids(const TileLayer *layer, Box area, TileSolidVisitor *visit, void *context);

/* The bounds of all the layer's cells, measured from the grid's origin. */
Box tile_layer_bounds(const TileLayer *layer);
