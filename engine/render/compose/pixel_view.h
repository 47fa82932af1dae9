/* In pixel art the world's origin lies on a whole pixel of the target, so that things which stand still all
 * move by the same pixels when the view does. */
#pragma once

#include "render/compose/context.h"

/* The last frame's origin along one axis, in pixels of the target. */
typedef struct PixelAxis {
    double exact, shown;
} PixelAxis;

/* Zeroed, it remembers no frame. */
typedef struct SnappedView {
    PixelAxis x, y;
    Vector scale;
} SnappedView;

/* Moves the context's world, which is the camera's, by less than two pixels. */
void pixel_view_snap(SnappedView *last, ComposeContext *context);
