/* The state of a frame while it is composed, and the general way to draw a figure into it. */
#pragma once

#include "render/compose/depth_sort.h"
#include "render/compose/interpolation.h"
#include "render/compose/regions.h"

/* Consecutive instances of one depth and material. It ends where the next span begins. */
typedef struct InstanceSpan {
    uint32_t first;
    Material material;
} InstanceSpan;

typedef struct ComposeContext {
    Scene *scene;
    DrawFrame *frame;
    PixelSize size; /* Of the canvas on the target. */
    View view;
    Placement canvas, world; /* Both upright, and to the target. */
    DrawFilter filter;       /* Of images. */
    Interpolation interpolation;
    RegionCache region_cache;
    ARRAY(InstanceSpan) spans; /* In the scene's order; in the end, with one more to end the last. */
    DepthSort order;           /* Of the spans. */
} ComposeContext;

/* All of a figure's instances have this material. Text is filtered even among pixel art. */
static inline Material figure_material(const ComposeContext *context, const Figure *figure) {
    return (Material){figure->transform->flags & TRANSFORM_ADDITIVE ? BLEND_ADDITIVE : BLEND_NORMAL,
                      figure->kind == FIGURE_TEXT ? FILTER_LINEAR : context->filter};
}

/* Puts the instances from `first` on in a span: the last one if it is alike, or else a new one. */
static inline void add_to_spans(ComposeContext *context, size_t first, uint32_t depth, Material material) {
    size_t count = context->spans.count;
    if (count && context->order.entries.items[count - 1].depth == depth &&
        same_material(context->spans.items[count - 1].material, material))
        return;
    *array_push(&context->order.entries) = (DepthKey){depth, (uint32_t)count};
    *array_push(&context->spans) = (InstanceSpan){(uint32_t)first, material};
}

/* Appends the instances of a figure of any kind, if it shows. */
void draw_figure(ComposeContext *context, const Figure *figure);
