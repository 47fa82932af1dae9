/* Finds the overlaps among discs that are many, alike and close together, as soft bodies are. For those a
 * uniform grid is several times quicker than the tree. Discs of very different sizes get a grid for each
 * size. */
#pragma once

#include "physics/collision/tree.h"

typedef struct Disc {
    Vector centre;
    float radius; /* Above 0. */
    uint32_t layer, mask;
    float mass, heading_x, heading_y; /* For the visitor, which reads them along with the centre. */
} Disc;

/* Zeroed, it is ready. All of it is scratch. */
typedef struct DiscGrid {
    ARRAY(uint32_t) starts; /* Where each cell's discs begin in the sorted order, and the last one's end. */
    ARRAY(uint32_t) members, cells; /* The discs of one size, and the cell of each. */
    ARRAY(uint32_t) sorted, sorted_cells;
    /* In that order. */
    ARRAY(float) x, y, radius;
    ARRAY(uint32_t) layer, mask;
} DiscGrid;

typedef void DiscPairVisitor(void *context, const Pair *pairs, size_t count);

/* Visits each pair that overlaps and whose layers meet once, in batches, and perhaps some that nearly do.
 * Where a great many lie on one spot, each is paired with only a few dozen. */
void disc_grid_find_pairs(DiscGrid *grid, Storage *storage, const Disc *discs, size_t count,
                          DiscPairVisitor *visit, void *context);
