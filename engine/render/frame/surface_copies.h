/* Copies of the bitmaps that lie in a game's heap (scene/surface.h). The game writes to those, frees them and
 * winds them back while a frame is being drawn, so a renderer is given copies. */
#pragma once

#include "render/frame/frame.h"

typedef struct SurfaceCopy SurfaceCopy;

/* Zeroed, it is empty. */
typedef ARRAY(SurfaceCopy *) SurfaceCopies;

/* Points the frame's regions at copies, which last until the next call. Only what has changed since the last
 * call is copied again. */
void surface_copies_apply(SurfaceCopies *copies, DrawFrame *frame);

/* Leaves it empty. */
void surface_copies_free(SurfaceCopies *copies);
