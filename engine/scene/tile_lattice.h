/* Which cells of a grid are neighbours. On a staggered grid that depends on the row or column, so searches
 * work on a lattice, where it does not: one of squares, which diamonds are too, or of hexagons, whose axial
 * neighbours are a square's four and those at (1, -1) and (-1, 1). */
#pragma once

#include "scene/tile_layout.h"

typedef struct LatticePoint {
    int32_t u, v;
} LatticePoint;

static inline bool lattice_is_staggered(const TileLayout *layout) {
    return layout->arrangement == TILES_STAGGERED_ROWS || layout->arrangement == TILES_STAGGERED_COLUMNS;
}

/* Exchanges column and row where the columns are staggered. It is its own inverse. */
static inline CellPlace lattice_as_rows(const TileLayout *layout, CellPlace place) {
    return layout->arrangement == TILES_STAGGERED_COLUMNS ? (CellPlace){place.row, place.column} : place;
}

/* 1 for a cell in an odd one of the staggered rows or columns. */
static inline int lattice_parity(const TileLayout *layout, CellPlace place) {
    return lattice_is_staggered(layout) ? tile_parity(lattice_as_rows(layout, place).row) : 0;
}

/* How many columns the lattice's v axis has moved to the right by that row. */
static inline int32_t lattice_drift(const TileLayout *layout, int32_t row) {
    return (row + (layout->shifts_even ? tile_parity(row) : -tile_parity(row))) / 2;
}

static inline LatticePoint lattice_point(const TileLayout *layout, CellPlace place) {
    if (!lattice_is_staggered(layout)) return (LatticePoint){place.column, place.row};
    place = lattice_as_rows(layout, place);
    int32_t axial = place.column - lattice_drift(layout, place.row);
    return layout->hexagonal ? (LatticePoint){axial, place.row} : (LatticePoint){axial + place.row, -axial};
}

static inline CellPlace lattice_place(const TileLayout *layout, LatticePoint point) {
    if (!lattice_is_staggered(layout)) return (CellPlace){point.u, point.v};
    int32_t axial = layout->hexagonal ? point.u : -point.v;
    int32_t row = layout->hexagonal ? point.v : point.u + point.v;
    return lattice_as_rows(layout, (CellPlace){axial + lattice_drift(layout, row), row});
}

/* Moves are numbered. The straight ones, across a side, come first, and each one's opposite is `move ^ 1`. */
enum { SQUARE_SIDES = 4, HEXAGON_SIDES = 6, MOVE_LIMIT = 8 };

static inline int lattice_sides(const TileLayout *layout) {
    return layout->hexagonal ? HEXAGON_SIDES : SQUARE_SIDES;
}

static inline LatticePoint lattice_move(int move) {
    static const LatticePoint moves[MOVE_LIMIT] = {{-1, 0}, {1, 0},  {0, -1},  {0, 1},
                                                   {1, -1}, {-1, 1}, {-1, -1}, {1, 1}};
    return moves[move];
}

/* Among squares, the two straight moves that make up a diagonal one, as bits. */
static inline unsigned lattice_diagonal_parts(int move) {
    return (lattice_move(move).u < 0 ? 1U : 2U) | (lattice_move(move).v < 0 ? 4U : 8U);
}

static inline CellPlace lattice_neighbour(const TileLayout *layout, CellPlace place, int move) {
    LatticePoint point = lattice_point(layout, place), step = lattice_move(move);
    return lattice_place(layout, (LatticePoint){point.u + step.u, point.v + step.v});
}
