/* The tiles of a map: what each number looks like and how it collides. A set never changes once it is made,
 * and its layers share it. */
#pragma once

#include "assets/bitmap.h"
#include "base/maths.h"
#include "scene/blob.h"

/* A cell is 0, or a tile's number with these flips. The diagonal one applies first. In a hexagonal grid it
 * stands for a turn of 60 degrees instead, and turns apply last. */
typedef uint32_t Cell;

#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_TURN_120 0x10000000U
#define CELL_NUMBER 0x0fffffffU

enum { CELL_FLIP_SHIFT = 28 };

typedef enum SolidShape {
    SOLID_BOX,
    SOLID_SLOPE, /* Solid below the line from (left, top_at_left) to (right, top_at_right). */
} SolidShape;

typedef struct TileSolid {
    Box box;
    double top_at_left, top_at_right;
    SolidShape shape;
    bool one_way; /* Solid only from above. */
} TileSolid;

/* Measured from the bottom left corner of the cell. */
typedef struct TilePiece {
    TileSolid solid;
    uint32_t flips; /* Bit n is set if it belongs to cells whose flips, shifted down, equal n. */
} TilePiece;

typedef struct TileFrame {
    uint32_t tile; /* An index into the set. */
    double end;    /* Milliseconds from the start of the animation. */
} TileFrame;

typedef struct Tile {
    const Bitmap *bitmap; /* An image, which a reload may leave smaller than this part of it. */
    int32_t x, y, width, height;
    float drawn_width, drawn_height;
    float offset_x, offset_y; /* Of its bottom left corner from the cell's. */
    float inset_x,
        inset_y; /* The room on each side of a tile that is fitted to its cell. The offset includes it. */
    uint32_t number;
    uint32_t first_frame, frame_count;
    uint32_t first_piece, piece_count;
    bool shaped; /* Its pieces, even if none, decide how it collides in a solid layer. */
} Tile;

typedef struct TileSet {
    const Tile *tiles; /* By ascending number. */
    const TileFrame *frames;
    const TilePiece *pieces;
    size_t tile_count, frame_count, piece_count;
    size_t cell_piece_count; /* The first pieces make up a whole cell. With none, a cell is a box. */
    /* Bounds of all that any tile draws, and of all pieces, from the bottom left corner of the cell. */
    Box drawn_reach, solid_reach;
    uint64_t digest; /* Of its tiles, frames and pieces. It differs from run to run. */
} TileSet;

/* Copies the three arrays, holds the tiles' images and works out the rest. NULL when out of memory. */
Blob *tile_set_create(Store *store, const TileSet *parts);

/* The blob may be NULL, for an empty set. */
const TileSet *tile_set_of(const Blob *blob);

const Tile *tile_set_search(const TileSet *set, uint32_t number);

/* NULL if the cell is empty or its number is no tile's. */
static inline const Tile *tile_set_find(const TileSet *set, Cell cell) {
    uint32_t number = cell & CELL_NUMBER;
    if (number == 0) return NULL;
    if (number <= set->tile_count && set->tiles[number - 1].number == number) return &set->tiles[number - 1];
    return tile_set_search(set, number);
}

/* The tile that an animated one shows at that time; any other shows itself. */
const Tile *tile_set_frame(const TileSet *set, const Tile *tile, double seconds);
