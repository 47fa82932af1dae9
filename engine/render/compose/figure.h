/* The state of a frame while it is composed, and the general way to draw a figure into it. */
#pragma once

#include "render/compose/interpolation.h"
#include "render/compose/regions.h"

typedef struct ComposeContext {
    Scene *scene;
    DrawFrame *frame;
    View view;
    Placement canvas, world; /* Both upright, and to the target. */
    uint16_t image_flags;

    Interpolation interpolation;
    RegionCache region_cache;
} ComposeContext;

/* Appends the instances of a figure of any kind, if it shows. */
void draw_figure(ComposeContext *context, const Figure *figure);
