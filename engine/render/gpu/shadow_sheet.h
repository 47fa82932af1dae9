/* The texture in which each light with a shadow has a cell, which says how much of each pixel its walls hide.
 * Every wall adds the exact area of its shadow, so walls that meet leave no seam. One call draws the walls of
 * as many lights as fit. Nothing here but the last two functions calls OpenGL. */
#pragma once

#include "render/frame/frame.h"
#include "render/gpu/gl.h"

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
bool sheet_packer_place(SheetPacker *packer, PixelBox box, PixelBox *cell);

/* Zeroed, it has no texture. */
typedef struct ShadowSheet {
    GLuint texture, framebuffer, program;
    GLint size_uniform;
    PixelSize size;
} ShadowSheet;

/* Readies it for lights that reach over `lit`, or frees its texture if that is empty. That may rebind the
 * framebuffer and the active texture unit. False if the GPU cannot. */
bool shadow_sheet_prepare(ShadowSheet *sheet, const Gl *gl, PixelSize lit);

/* Clears `area` and draws those walls of the bound buffer. It changes the framebuffer, the viewport, the
 * scissor box, the blending and the program. */
void shadow_sheet_draw(const ShadowSheet *sheet, const Gl *gl, PixelBox area, size_t first, size_t end);
