/* The texture in which a pass's lights are added up, from its corner. */
#pragma once

#include "render/frame/frame.h"
#include "render/gpu/gl.h"

/* Zeroed, it has no texture. */
typedef struct Lightmap {
    GLuint texture, framebuffer;
    PixelSize size;
} Lightmap;

/* Gives it room for the frame's lit passes, or frees it if there are none. That may rebind the framebuffer
 * and the active texture unit. False if the GPU has no room. */
bool lightmap_prepare(Lightmap *lightmap, const Gl *gl, const DrawFrame *frame);
