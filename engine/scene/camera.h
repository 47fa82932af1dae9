/* The part of the world that the canvas shows. */
#pragma once

#include "scene/object.h"

typedef struct Camera {
    Object object;
    double x, y; /* How far the view has scrolled from the origin. */
    double zoom; /* About the canvas centre. */
} Camera;

extern const ObjectClass camera_class;
