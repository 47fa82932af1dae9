#include "scene/camera.h"

const ObjectClass camera_class = {
    .size = sizeof(Camera),
    .state_end = sizeof(Camera),
    .defaults = &(const Camera){.zoom = 1},
};
