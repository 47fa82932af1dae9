/* Copies of the bitmaps that lie in a game's heap (scene/surface.h). The game writes to those, frees them and
 * winds them back while a frame is being drawn, so a renderer is given copies. */
#pragma once

#include "render/frame/frame.h"

typedef struct SurfaceCopy SurfaceCopy;

/* Zeroed, it is empty. */
typedef ARRAY(SurfaceCopy *) SurfaceCopies;

/* A renderer that has read every pixel before the game next runs may borrow them: its copy is only an id. */
typedef enum SurfaceAccess { SURFACES_COPIED, SURFACES_BORROWED } SurfaceAccess;

/* Points the frame's regions at copies, which last until the next call. Only what has changed since the last
 * call is copied again. Once `copies` has been used to borrow, it must always be. */
void surface_copies_apply(SurfaceCopies *copies, DrawFrame *frame, SurfaceAccess access);

/* Leaves it empty. */
void surface_copies_free(SurfaceCopies *copies);
