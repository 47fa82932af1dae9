/* Which cells of a layer are open, as one array that searches can index. A layer keeps it from its first
 * search on. It covers the cells ever written and one more all round, inside a frame that is closed. */
#pragma once

#include "scene/tile_lattice.h"
#include "scene/tile_layer.h"

/* Of the array. The largest map that a file may hold has 4,096 x 4,096. */
enum { WALLS_CELL_LIMIT = 20000000 };

/* A cell's bits. A search may use the others, if it clears them again. */
enum { WALLS_OPEN = 1, WALLS_ODD = 2 /* By lattice_parity. */ };

/* Stands for every cell outside the array, and is closed. */
enum { WALLS_OUTSIDE = 0 };

typedef struct TileWalls {
    uint64_t source; /* A digest of the layer that it agrees with. */
    uint64_t digest; /* Equal for equal arrays. */
    CellPlace first;
    int32_t width, height;
    int32_t offsets[2][MOVE_LIMIT]; /* What each move adds to an index, by parity. */
    uint8_t cells[];                /* Padded with zeros to whole 64-bit words. */
} TileWalls;

/* Whether the written cells lie close enough together for WALLS_CELL_LIMIT. */
bool tile_walls_fit(const TileLayer *layer);

/* Up to date until the layer changes. NULL if they do not fit, or when out of memory. */
TileWalls *tile_walls_of(TileLayer *layer);

/* As tile_layer_write of one cell, but the next search need not read the whole layer again. */
bool tile_walls_write(TileLayer *layer, CellPlace place, Cell cell);

static inline int32_t tile_walls_index(const TileWalls *walls, CellPlace place) {
    int32_t column = place.column - walls->first.column, row = place.row - walls->first.row;
    bool is_inside = column >= 0 && column < walls->width && row >= 0 && row < walls->height;
    return is_inside ? row * walls->width + column : WALLS_OUTSIDE;
}

static inline CellPlace tile_walls_place(const TileWalls *walls, int32_t index) {
    return (CellPlace){walls->first.column + index % walls->width, walls->first.row + index / walls->width};
}

static inline bool tile_walls_is_open(const TileWalls *walls, int32_t index) {
    return walls->cells[index] & WALLS_OPEN;
}

/* From an open cell, every straight move stays in the array; so does a diagonal one whose parts are open. */
static inline const int32_t *tile_walls_offsets(const TileWalls *walls, int32_t index) {
    return walls->offsets[(walls->cells[index] & WALLS_ODD) != 0];
}
