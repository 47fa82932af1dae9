/* Where lights and their walls go on the sheet of shadow_sheet.h. */
#pragma once

#include "render/frame/frame.h"

/* It takes the place of a DrawInstance in the buffer. */
typedef struct WallInstance {
    DrawWall wall;
    DrawPoint light;  /* On the sheet. */
    uint16_t cell[4]; /* Left, top, right, bottom. */
} WallInstance;

_Static_assert(sizeof(WallInstance) == sizeof(DrawInstance), "they share a buffer");

/* Hands out cells, row by row. Set `size` and zero the rest. */
typedef struct SheetPacker {
    PixelSize size;
    PixelBox row; /* What is taken of the last one. */
} SheetPacker;

/* False if the sheet is full. An empty one has room for any box of the lightmap. */
static inline bool sheet_packer_place(SheetPacker *packer, PixelBox box, PixelBox *cell) {
    int width = box.right - box.left, height = box.bottom - box.top;
    PixelBox *row = &packer->row;
    if (row->right + width > packer->size.width) *row = (PixelBox){0, row->bottom, 0, row->bottom};
    if (row->top + height > packer->size.height) return false;
    *cell = (PixelBox){row->right, row->top, row->right + width, row->top + height};
    row->right = cell->right;
    row->bottom = greater_int(row->bottom, cell->bottom);
    return true;
}
