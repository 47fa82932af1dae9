/* A grid of tiles, drawn and collided as one figure whose (x, y) is the grid's origin. The grid has no edges:
 * only the chunks that hold a tile take memory or time. */
#pragma once

#include "base/pixels.h"
#include "scene/tile_layout.h"
#include "scene/tile_set.h"

enum { TILE_CHUNK_SIDE = 32, TILE_CHUNK_LIMIT = 1 << 15 };

typedef enum TileOrder { TILES_RIGHT_DOWN, TILES_LEFT_DOWN, TILES_RIGHT_UP, TILES_LEFT_UP } TileOrder;

/* How the tiles that have no shape of their own collide. */
typedef enum TileSolidity { TILES_PASSABLE, TILES_SOLID, TILES_ONE_WAY } TileSolidity;

typedef struct TileLayer {
    Object object;
    Blob *tile_set;
    struct Picture *sheet;    /* If not NULL, the tiles are parts of its pixels, not of their own images. */
    Blob *directory, *chunks; /* Copied on the first write after a clone or a snapshot. */
    TileLayout layout;
    PixelBox used;                     /* The stored columns and rows that have ever held a tile. */
    PixelBox written;                  /* The columns and rows, not as stored, ever written: even with 0. */
    uint64_t digest;                   /* Of which cell is where. Each write keeps it up to date. */
    uint8_t order;                     /* TileOrder */
    uint8_t solidity;                  /* TileSolidity */
    bool takes_any_number;             /* It draws nothing, so a cell may hold a number that is no tile's. */
    bool stretched;                    /* Each tile is scaled to fill its cell. */
    bool repeats_across, repeats_down; /* The cell at column 0 and row 0 is drawn without end. */
    /* Derived. */
    Blob *walls; /* See scene/tile_walls.h. */
} TileLayer;

typedef ARRAY(CellPlace) CellList;

extern const ObjectClass tile_layer_class;

Cell tile_layer_get(const TileLayer *layer, CellPlace place);

/* Reads a row of cells from `place` rightwards. */
void tile_layer_read(const TileLayer *layer, CellPlace place, Cell *cells, size_t count);

/* Whether a cell that holds this stops a way and sight: its tile has a solid that is not one-way. */
bool tile_layer_blocks(const TileLayer *layer, Cell cell);

/* Adds a row of cells to `written`, as a write does. */
void tile_layer_note_written(TileLayer *layer, CellPlace place, size_t count);

/* Writes a row of cells from `place` rightwards. False when out of memory or past TILE_CHUNK_LIMIT. */
bool tile_layer_write(TileLayer *layer, CellPlace place, const Cell *cells, size_t count);

/* Takes the tile set and grid of `after`, and each of its cells that differs from `before`. Fails as a write
 * does. */
bool tile_layer_merge(TileLayer *layer, const TileLayer *before, const TileLayer *after);

size_t tile_layer_chunk_count(const TileLayer *layer);

/* From here on, all is measured from the grid's origin. */

/* The bounds of all the layer's cells and their solids. */
Box tile_layer_bounds(const TileLayer *layer);

/* Cells that lie side by side. Cell i has its bottom left corner at corner + i * step. */
typedef struct CellRun {
    const Cell *cells;
    int count;
    Vector corner, step;
} CellRun;

typedef void CellRunVisitor(void *context, CellRun run);

/* Visits in `order` the runs of cells whose `reach`, measured from the bottom left corner, touches `area`. */
void tile_layer_visit(const TileLayer *layer, Box area, Box reach, TileOrder order, CellRunVisitor *visit,
                      void *context);

typedef void TileSolidVisitor(void *context, const TileSolid *solid);

/* Visits, row by row, the solids that touch `area`. */
void tile_layer_visit_solids(const TileLayer *layer, Box area, TileSolidVisitor *visit, void *context);
