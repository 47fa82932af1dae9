/* The texture in which each light with a shadow has a cell, which says how much of each pixel its walls hide.
 * Every wall adds the exact area of its shadow, so walls that meet leave no seam. One call draws the walls of
 * as many lights as fit. */
#pragma once

#include "render/gpu/gl.h"

#include <stddef.h>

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
