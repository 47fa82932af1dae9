/* Where a grid's cells lie. Points are measured from the grid's origin.
 *
 * Cells are stored in the rows in which they are drawn, from the top down. So an isometric grid stores each
 * diagonal as a row, and a grid with staggered columns stores each of its rows as two. */
#pragma once

#include "base/maths.h"

#include <stdint.h>

/* Columns and rows lie within this of 0. */
enum { TILE_COORDINATE_LIMIT = 1 << 28 };

typedef struct CellPlace {
    int32_t column, row;
} CellPlace;

typedef enum TileArrangement {
    TILES_ALIGNED, /* Rectangles, or with a skew parallelograms. */
    TILES_ISOMETRIC,
    TILES_STAGGERED_ROWS, /* Hexagons, or with a side of 0 diamonds. */
    TILES_STAGGERED_COLUMNS,
} TileArrangement;

typedef struct TileLayout {
    double width, height; /* Of a cell. */
    Vector origin;        /* Moves every cell. */
    Vector skew;          /* Aligned: how far each row moves across, and each column down. */
    double side;          /* Staggered: the length of the two sides that are upright or level. */
    uint8_t arrangement;  /* TileArrangement */
    bool shifts_even;     /* Staggered: the even rows or columns are shifted, and not the odd ones. */
    bool hexagonal;       /* Its cells turn by sixths, and do not flip diagonally. */
} TileLayout;

/* Whether the two store every cell at the same place. */
bool tile_layout_stores_alike(const TileLayout *a, const TileLayout *b);

static inline int32_t tile_parity(int32_t number) {
    return (int32_t)((uint32_t)number % 2);
}

static inline CellPlace tile_layout_stored(const TileLayout *layout, CellPlace place) {
    if (layout->arrangement == TILES_ISOMETRIC) {
        int32_t row = place.column + place.row;
        return (CellPlace){(place.column - place.row - tile_parity(row)) / 2, row};
    }
    if (layout->arrangement != TILES_STAGGERED_COLUMNS) return place;
    int32_t odd = tile_parity(place.column);
    return (CellPlace){(place.column - odd) / 2, 2 * place.row + (odd ^ layout->shifts_even)};
}

/* From a stored cell to the next in its row. */
static inline Vector tile_layout_step(const TileLayout *layout) {
    double gap = layout->arrangement == TILES_STAGGERED_COLUMNS ? layout->side : 0;
    return (Vector){layout->width + gap, layout->skew.y};
}

/* The bottom left corner of a stored cell, which its tile is drawn from. */
Vector tile_layout_corner(const TileLayout *layout, CellPlace stored);

Vector tile_layout_centre(const TileLayout *layout, CellPlace place);

/* The cell under the point, or the nearest within TILE_COORDINATE_LIMIT. */
CellPlace tile_layout_place_at(const TileLayout *layout, Vector point);

/* Bounds of the corners of the stored cells from `first` to `last`, in columns and in rows. */
Box tile_layout_corner_bounds(const TileLayout *layout, CellPlace first, CellPlace last);

/* Bounds, in stored columns and rows that are not yet rounded, of the cells whose corners lie in the area. */
Box tile_layout_cells_within(const TileLayout *layout, Box area);
