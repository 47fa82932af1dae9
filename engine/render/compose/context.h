/* The state of a frame while it is composed. */
#pragma once

#include "render/compose/depth_sort.h"
#include "render/compose/frame_looks.h"
#include "render/compose/interpolation.h"
#include "render/compose/shading_state.h"
#include "render/compose/shadows.h"
#include "render/frame/quad.h"

/* Consecutive instances of one depth and material. It ends where the next span begins. */
typedef struct InstanceSpan {
    uint32_t first;
    Material material;
} InstanceSpan;

/* A light, on the target. */
typedef struct PlacedLight {
    const Figure *figure;
    Placement placement;
    double opacity;
    uint32_t mask;
} PlacedLight;

typedef ARRAY(PlacedLight) PlacedLights;

enum { MASK_CACHE_SIZE = 256 };

typedef struct ComposeContext {
    Scene *scene;
    DrawFrame *frame;
    PixelSize size; /* Of the canvas on the target. */
    View view;
    Placement canvas, world; /* To the target. Both are upright, except within a drawing. */
    double opacity;          /* Within a drawing, these two apply to every figure. Else they are 1 and 0. */
    uint32_t mask;
    DrawFilter filter;         /* Of images. */
    bool draws_scene;          /* And not a drawing's calls. */
    bool sorts_by_y;           /* A scene's figures may be; a drawing's calls never are. */
    Footing footing;           /* Of what is being drawn. */
    size_t first_inline_image; /* Of the text that was drawn last. */
    Interpolation interpolation;
    ShadingState shading;
    RegionCache region_cache;
    uint32_t mask_cache[MASK_CACHE_SIZE]; /* Likewise, for the frame's masks. */
    FrameLooks frame_looks;
    Shadows shadows;
    PlacedLights *drawn_lights; /* Of the scene that is being composed; NULL outside one. */
    Error *refusal;             /* The outermost composer's. */
    TileCache *tile_cache;      /* The outermost composer's; NULL on a Lienzo, whose pixels a replay reads. */
    ARRAY(InstanceSpan) spans;  /* In the scene's order; in the end, with one more to end the last. */
    DepthSort order;            /* Of the spans. */
} ComposeContext;

/* Rounds as the renderers round an edge. */
static inline double whole_pixel(double coordinate) {
    return floor(coordinate + (0.5 + EDGE_BIAS));
}

/* From the world to the target, for what has that parallax. See pixel_view.h. */
static inline Placement layer_placement(const ComposeContext *context, Parallax parallax) {
    Placement in_canvas = view_placement(&context->view, parallax);
    Placement layer = placement_within(&context->canvas, &in_canvas);
    bool has_moved = in_canvas.origin.x != 0 || in_canvas.origin.y != 0;
    if (context->filter == FILTER_NEAREST && has_moved)
        layer.origin = (Vector){whole_pixel(layer.origin.x), whole_pixel(layer.origin.y)};
    return layer;
}

/* From the space that a global transform lies in to the target. */
static inline Placement space_of(const ComposeContext *context, const GlobalTransform *global) {
    if (global->hud) return context->canvas;
    if (global->parallax.share.x == 1 && global->parallax.share.y == 1) return context->world;
    Placement layer = layer_placement(context, global->parallax);
    if (context->canvas.rotation != 0) return layer;
    if (global->parallax.share.x == 1) layer.origin.x = context->world.origin.x;
    if (global->parallax.share.y == 1) layer.origin.y = context->world.origin.y;
    return layer;
}

/* Where this frame shows a figure. */
static inline GlobalTransform shown_transform(ComposeContext *context, const Figure *figure) {
    Interpolation *interpolation = &context->interpolation;
    return figure_global_transform(figure, interpolation->lag > 0 ? &interpolation->source : NULL);
}

/* Call it before adding a figure's spans. */
static inline void take_footing(ComposeContext *context, const Figure *figure) {
    if (context->sorts_by_y) context->footing = figure_footing(figure);
}

/* Puts the instances from `first` on in a span: the last one if it is alike, or else a new one. */
static inline void add_to_spans(ComposeContext *context, size_t first, uint32_t depth, Material material) {
    size_t count = context->spans.count;
    if (count && context->order.entries.items[count - 1].depth == depth &&
        context->order.entries.items[count - 1].footing == context->footing &&
        same_material(context->spans.items[count - 1].material, material))
        return;
    *array_push(&context->order.entries) = (DepthKey){depth, context->footing, (uint32_t)count};
    *array_push(&context->spans) = (InstanceSpan){(uint32_t)first, material};
}
