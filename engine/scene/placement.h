/* Where a figure ends up, once its pivot, scale, rotation and parents are applied. */
#pragma once

#include "scene/figure.h"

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
bool placement_is_usable(const Placement *placement);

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

/* A figure's transform combined with those of all its ancestors. */
typedef struct GlobalTransform {
    Placement placement; /* From the figure's own coordinates to the world, or to the canvas for the HUD. */
    Box extent;          /* What it draws, in its own coordinates. */
    Vector parallax;
    double opacity;
    bool visible, hud;
} GlobalTransform;

/* `poses` is NULL for the present. */
GlobalTransform figure_global_transform(const Figure *figure, PoseSource *poses);

/* The global placement with the figure's own flips, which its children do not inherit. */
Placement global_transform_flipped(const GlobalTransform *global, const Transform *transform);

/* The middle of what the figure draws, in the world. */
Vector figure_world_centre(const Figure *figure);

/* Figures of a greater depth are drawn later. Layers add up along parents, and the HUD is above them all. */
enum { DEPTH_OF_LAYER_ZERO = 1 << 15, DEPTH_OF_HUD = 1 << 16, DEPTH_BITS = 17 };
uint32_t figure_depth(const Figure *figure);
