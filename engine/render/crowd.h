/* The fast way to draw what crowds are made of: circles, rectangles and images with no parent or outline,
 * that turn about their centres and move with the world. It gives the same commands as draw_figure. */
#pragma once

#include "render/brush.h"
#include "render/composition.h"
#include "scene/extent.h"

#include <string.h>

/* An x and a y, computed together. */
typedef double Pair __attribute__((vector_size(16)));
typedef float FloatPair __attribute__((vector_size(8)));

/* What stays the same for a whole frame, in a form that fits in registers. */
typedef struct Crowd {
    Composition *composition;
    DrawList *list;
    Pair origin, scale, limit;
} Crowd;

static inline Crowd crowd_in(Composition *composition) {
    const Placement *world = &composition->world;
    DrawList *list = composition->list;
    return (Crowd){composition,
                   list,
                   {world->origin.x, world->origin.y},
                   {world->scale.x, world->scale.y},
                   {list->width + 1, list->height + 1}};
}

static inline bool crowd_admits(const Figure *figure) {
    const Transform *transform = figure->transform;
    const Style *style = transform->style;
    if (figure->kind > FIGURE_IMAGE || (figure->ties && figure->ties->parent.figure)) return false;
    if ((transform->flags & (TRANSFORM_VISIBLE | TRANSFORM_HUD)) != TRANSFORM_VISIBLE) return false;
    return !style || (style->outline.color >> 24 == 0 && style->pivot_x == 0.5 && style->pivot_y == 0.5 &&
                      style->parallax_x == 1 && style->parallax_y == 1);
}

/* Where a figure lands on the target. */
typedef struct Footprint {
    Pair corner, size;
    double rotation;
} Footprint;

static inline Footprint crowd_footprint(const Crowd *crowd, const Figure *figure) {
    const Style *style = figure->transform->style;
    Box box = figure_extent(figure);
    Pose pose = motion_pose(&crowd->composition->motion, figure);
    Pair corner = {pose.x + box.left, pose.y + box.top}, size = {box.right - box.left, box.bottom - box.top};
    if (style) {
        Pair scaled = size * (Pair){fabs(style->scale_x), fabs(style->scale_y)};
        corner += (size - scaled) / 2;
        size = scaled;
    }
    return (Footprint){crowd->origin + corner * crowd->scale, size * crowd->scale, pose.rotation};
}

static inline bool crowd_shows(const Crowd *crowd, const Footprint *footprint) {
    Pair low = footprint->corner, high = low + footprint->size;
    if (footprint->rotation != 0) {
        Pair swing = (Pair){footprint->size[1], footprint->size[0]} / 2;
        low -= swing;
        high += swing;
    }
    return greater(low[0] - crowd->limit[0], low[1] - crowd->limit[1]) < 0 && lesser(high[0], high[1]) > -1;
}

static inline unsigned crowd_flags(const Figure *figure) {
    const Transform *transform = figure->transform;
    if (transform->flags == TRANSFORM_VISIBLE && !transform->style) return 0;
    unsigned flags = transform->flags & TRANSFORM_ADDITIVE ? DRAW_ADDITIVE : 0;
    if (figure->kind != FIGURE_IMAGE) return flags;
    const Style *style = transform_style(transform);
    bool across = transform->flags & TRANSFORM_FLIP_X, down = transform->flags & TRANSFORM_FLIP_Y;
    return flags | (across != (style->scale_x < 0) ? DRAW_FLIP_X : 0) |
           (down != (style->scale_y < 0) ? DRAW_FLIP_Y : 0);
}

/* Takes an admitted figure. False where that must be left to draw_figure after all. */
static inline bool crowd_draw(const Crowd *crowd, const Figure *figure) {
    const Transform *transform = figure->transform;
    Footprint footprint = crowd_footprint(crowd, figure);
    Pair size = footprint.size;
    if (!(lesser(size[0], size[1]) > 0 && size[0] + size[1] < BRUSH_PRECISE_SIZE)) return false;
    if (!crowd_shows(crowd, &footprint)) return true;

    unsigned shape = figure->kind == FIGURE_CIRCLE ? DRAW_ELLIPSE : DRAW_RECTANGLE,
             flags = crowd_flags(figure);
    Color color = transform->fill.color;
    uint32_t region = 0;
    if (figure->kind == FIGURE_IMAGE) {
        if (!transform->picture) return false;
        const Cutout *cutout = cutout_of(&crowd->composition->cutouts, transform->picture);
        if (cutout->partial) return false;
        shape = DRAW_IMAGE;
        flags |= crowd->composition->image_flags;
        color = transform->style ? transform->style->tint.color : COLOR_WHITE;
        region = cutout->region;
    }
    if (transform->opacity < 1) color = color_faded(color, transform->opacity);
    if (color >> 24 == 0) return true;

    DrawCommand *command = array_push(&crowd->list->commands);
    FloatPair corner = __builtin_convertvector(footprint.corner, FloatPair),
              sides = __builtin_convertvector(size, FloatPair);
    memcpy(&command->left, &corner, sizeof corner);
    memcpy(&command->width, &sides, sizeof sides);
    command->rotation = footprint.rotation == 0 ? 0 : brush_angle(footprint.rotation);
    command->color = color;
    command->region = region;
    command->shape = (uint16_t)shape;
    command->flags = (uint16_t)flags;
    return true;
}
