/* Draws an emitter's particles. */
#pragma once

#include "render/compose/shapes.h"
#include "scene/emitter.h"

typedef struct ParticleTemplate {
    DrawInstance instance; /* The shape, the region, and the colour at birth with the figure's opacity. */
    Vector size;           /* At birth, in the space that the particles live in. */
    double lag;            /* How many seconds before the present to show them. */
} ParticleTemplate;

/* `state->placement` maps the space that the particles live in to pixels. */
void draw_particles(const DrawState *state, const Emitter *emitter, const ParticleTemplate *model);
