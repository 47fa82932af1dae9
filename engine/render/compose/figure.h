/* The general way to draw a figure. */
#pragma once

#include "render/compose/clips.h"
#include "render/compose/shapes.h"
#include "render/compose/text.h"

/* All of a figure's instances have this material, but for the filter of a text's images. */
static inline Material figure_material(ComposeContext *context, const Figure *figure) {
    const Transform *transform = figure->transform;
    Color flash = transform->style ? transform->style->flash.color : 0;
    return (Material){
        .blend = transform->blend,
        .filter =
            figure->kind == FIGURE_TEXT && !text_is_pixel_art(transform) ? FILTER_LINEAR : context->filter,
        .flash = flash >> 24 ? flash : 0,
        .mask =
            figure->extras && figure->extras->parent.figure ? ancestors_mask(context, figure) : context->mask,
    };
}

/* For the figure that has just been drawn, whose instances begin at `first`. */
static inline void add_figure_to_spans(ComposeContext *context, const Figure *figure, size_t first,
                                       Material material) {
    size_t end = context->frame->instances.count;
    size_t images = figure->kind == FIGURE_TEXT ? context->first_inline_image : end;
    if (first == end) return;
    if (first < images) add_to_spans(context, first, figure_depth(figure), material);
    material.filter = context->filter;
    if (images < end) add_to_spans(context, images, figure_depth(figure), material);
}

/* What shown_transform and placing that on the target come to for most text, lines and lights, which no batch
 * takes. False if there is more to it. */
static inline bool place_moved(ComposeContext *context, const Figure *figure, DrawState *state) {
    if (!figure_is_only_moved(figure)) return false;
    Pose pose = interpolated_pose(&context->interpolation, figure);
    if (pose.rotation != 0) return false;
    state->placement = context->world;
    state->placement.origin = placement_apply(&context->world, (Vector){pose.x, pose.y});
    state->opacity = figure->transform->opacity * context->opacity;
    return true;
}

/* Appends the instances of a figure of any kind, if it shows. */
void draw_figure(ComposeContext *context, const Figure *figure);
