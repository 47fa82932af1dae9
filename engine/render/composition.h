/* The state of a frame while it is composed, and the general way to draw a figure into it. */
#pragma once

#include "render/cutouts.h"
#include "render/motion.h"

typedef struct Composition {
    Scene *scene;
    DrawList *list;
    View view;
    Placement canvas, world; /* Both upright, and to the target. */
    uint16_t image_flags;

    Motion motion;
    RegionHints hints;
} Composition;

/* Appends the commands of a figure of any kind, if it shows. */
void draw_figure(Composition *composition, const Figure *figure);
