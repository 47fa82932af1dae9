/* Where a figure ends up, once its pivot, scale, rotation and parents are applied. */
#pragma once

#include "scene/figure.h"

#include <math.h>

/* Scales, then rotates, then moves. It cannot shear, so a child that is turned inside an unevenly scaled
 * parent is scaled along its own axes. */
typedef struct Placement {
    Vector origin;
    Vector scale; /* Negative mirrors. */
    double rotation, cosine, sine;
} Placement;

static inline Placement placement_upright(Vector origin, Vector scale) {
    return (Placement){origin, scale, 0, 1, 0};
}

static inline Vector placement_apply(const Placement *placement, Vector point) {
    double x = point.x * placement->scale.x, y = point.y * placement->scale.y;
    return (Vector){placement->origin.x + x * placement->cosine - y * placement->sine,
                    placement->origin.y + x * placement->sine + y * placement->cosine};
}

/* The inverse of placement_apply. Neither scale may be 0. */
static inline Vector placement_undo(const Placement *placement, Vector point) {
    double x = point.x - placement->origin.x, y = point.y - placement->origin.y;
    return (Vector){(x * placement->cosine + y * placement->sine) / placement->scale.x,
                    (y * placement->cosine - x * placement->sine) / placement->scale.y};
}

/* The bounds of a box's corners after placement_apply or placement_undo. */
Box placement_bounds(const Placement *placement, Box box, Vector map(const Placement *, Vector));

/* `inner`, and then `outer`. */
Placement placement_within(const Placement *outer, const Placement *inner);

/* False if a scale is 0, or if nested scales have grown past what can be drawn. */
static inline bool placement_is_usable(const Placement *placement) {
    /* Far below the largest float, so that a size of 1e15 can still be multiplied in as a double. */
    const double limit = 1e30;
    double x = fabs(placement->scale.x), y = fabs(placement->scale.y);
    return x > 1 / limit && y > 1 / limit &&
           x + y + fabs(placement->origin.x) + fabs(placement->origin.y) < limit;
}

/* The part of a transform that is interpolated for frames between two steps. */
typedef struct Pose {
    double x, y, rotation;
} Pose;

/* Gives the pose to use in place of a figure's present one. */
typedef struct PoseSource {
    Pose (*pose_of)(struct PoseSource *source, const Figure *figure);
} PoseSource;

/* The parent, or NULL once `steps` passes the depth limit: restoring a snapshot can make a cycle of parents.
 */
static inline const Figure *figure_next_ancestor(const Figure *figure, int *steps) {
    return figure->extras && ++*steps <= FIGURE_DEPTH_LIMIT ? figure_parent(figure) : NULL;
}

/* How much of the camera's motion something shows. Whatever that is, it lies at its place in the world when
 * the view's centre is at `origin`; or, with no origin, when the world's origin is at the canvas's. */
typedef struct Parallax {
    Vector share, origin;
    bool has_origin;
} Parallax;

#define NO_PARALLAX ((Parallax){.share = {1, 1}})

/* A figure's transform combined with those of all its ancestors. */
typedef struct GlobalTransform {
    Placement placement; /* From the figure's own coordinates to the world, or to the canvas for the HUD. */
    Box extent;          /* What it draws, in its own coordinates. */
    Parallax parallax;
    double opacity;
    bool visible, hud;
} GlobalTransform;

/* `poses` is NULL for the present. */
GlobalTransform figure_global_transform(const Figure *figure, PoseSource *poses);

/* Whether figure_global_transform would only move it in the world, and it has no flips. */
static inline bool figure_is_only_moved(const Figure *figure) {
    const Style *style = transform_style(figure->transform);
    return !(figure->extras && figure->extras->parent.figure) && figure->transform->rotation == 0 &&
           !(figure->transform->flags & (TRANSFORM_FLIP_X | TRANSFORM_FLIP_Y | TRANSFORM_HUD)) &&
           style->scale_x == 1 && style->scale_y == 1 && style->parallax_x == 1 && style->parallax_y == 1;
}

/* The global placement with the figure's own flips, which its children do not inherit. */
Placement global_transform_flipped(const GlobalTransform *global, const Transform *transform);

/* The middle of what the figure draws, in the world. */
Vector figure_world_centre(const Figure *figure);

/* Figures of a greater depth are drawn later. Layers add up along parents. Above them all is what is over
 * the light, and above that the HUD. */
enum { DEPTH_OF_LAYER_ZERO = 1 << 15, DEPTH_OVER_LIGHT = 1 << 16, DEPTH_OF_HUD = 2 << 16 };
uint32_t figure_depth(const Figure *figure);
