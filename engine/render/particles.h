/* Draws an emitter's particles. */
#pragma once

#include "render/brush.h"
#include "scene/emitter.h"

typedef struct ParticleLook {
    DrawCommand command; /* The shape, the region, and the colour at birth with the figure's opacity. */
    Vector size;         /* At birth, in the brush's coordinates. */
    double lag;          /* How many seconds before the present to show them. */
} ParticleLook;

/* The brush's placement is upright, from the space that the particles live in. */
void draw_particles(const Brush *brush, const Emitter *emitter, const ParticleLook *look);
