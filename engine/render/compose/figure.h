/* The state of a frame while it is composed, and the general way to draw a figure into it. */
#pragma once

#include "render/compose/interpolation.h"
#include "render/compose/regions.h"

typedef struct ComposeContext {
    Scene *scene;
    DrawFrame *frame;
    PixelSize size; /* Of the canvas on the target. */
    View view;
    Placement canvas, world; /* Both upright, and to the target. */
    DrawFilter filter;       /* Of images. */
    Interpolation interpolation;
    RegionCache region_cache;
} ComposeContext;

/* All of a figure's instances have this material. Text is filtered even among pixel art. */
static inline Material figure_material(const ComposeContext *context, const Figure *figure) {
    return (Material){figure->transform->flags & TRANSFORM_ADDITIVE ? BLEND_ADDITIVE : BLEND_NORMAL,
                      figure->kind == FIGURE_TEXT ? FILTER_LINEAR : context->filter};
}

/* Appends the instances of a figure of any kind, if it shows. */
void draw_figure(ComposeContext *context, const Figure *figure);
