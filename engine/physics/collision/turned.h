/* The colliders that follow a rotation: those of bodies that turn, and of parts. */
#pragma once

#include "physics/collision/outline.h"

static inline bool is_turned(const Figure *figure) {
    const Body *body = figure->body;
    bool turns = body->kind == BODY_PART || (body->flags & BODY_TURNS && body->kind != BODY_CLASSIC);
    return turns && figure->kind != FIGURE_TILES;
}

/* A collider as it lies in the world. */
typedef struct PlacedCollider {
    Isometry isometry;      /* From its figure's own coordinates. */
    Vector pivot;           /* In those: what `rotation` turns it about. */
    Box box;                /* Likewise: the box, or the bounds of the circle or of the outline's pieces. */
    const Outline *outline; /* NULL for a box or a circle. Valid until the figure's points change. */
    bool is_circle;
    bool is_empty; /* It has no shape: a group without a size, or a part of nothing. */
} PlacedCollider;

/* Where a figure's collider is now. One that is not turned counts as upright. Scales are ignored. */
void place_collider(const Figure *figure, PlacedCollider *placed);

static inline Vector placed_centre(const PlacedCollider *placed) {
    return isometry_apply(&placed->isometry, box_centre(placed->box));
}

static inline Box placed_bounds(const PlacedCollider *placed) {
    return box_turned(placed_centre(placed), box_half(placed->box),
                      placed->is_circle ? NO_TURN : placed->isometry.turn);
}

/* The most by which its surface can come nearer, for each radian that it turns about this point. */
static inline double placed_reach(const PlacedCollider *placed, Vector centre) {
    Vector apart = minus(placed_centre(placed), centre);
    return (is_zero(apart) ? 0 : magnitude(apart)) +
           (placed->is_circle ? 0 : magnitude(box_half(placed->box)));
}

/* For one that has no outline. */
static inline void placed_convex(const PlacedCollider *placed, Convex *convex) {
    if (placed->is_circle)
        convex_set_circle(convex, placed_centre(placed), box_half(placed->box).x);
    else
        convex_set_box(convex, placed_centre(placed), box_half(placed->box), placed->isometry.turn);
}

/* `number` tells a collider's pieces apart. */
typedef void ConvexVisitor(void *context, const Convex *piece, uint32_t number);

/* Visits at least the pieces that touch the area. */
void placed_visit(const PlacedCollider *placed, Box area, ConvexVisitor *visit, void *context);

/* In the world, spread evenly over the shape. */
static inline Mass placed_mass(const PlacedCollider *placed, double mass) {
    if (placed->outline)
        return (Mass){mass, isometry_apply(&placed->isometry, placed->outline->mass.centre),
                      mass * placed->outline->mass.inertia};
    Vector half = box_half(placed->box);
    return (Mass){mass, placed_centre(placed),
                  mass * (placed->is_circle ? half.x * half.x / 2 : dot(half, half) / 3)};
}

/* Whether a body's mass counts toward that of its root. A sensor part has none. */
static inline bool has_mass(const Body *body, const PlacedCollider *placed) {
    return !placed->is_empty && !(body->kind == BODY_PART && body->sensor);
}

/* From a linked figure's own coordinates to the world. No change, for a figure that is gone or has no body.
 */
Isometry isometry_of(FigureLink link);

static inline Vector anchor_in_world(FigureLink link, Vector anchor) {
    Isometry isometry = isometry_of(link);
    return isometry_apply(&isometry, anchor);
}
