/* Manifolds and sweeps between convex shapes. Of two shapes, `a` is an upright box or a circle and
 * `b` may also be a slope or a polygon. Normals point from b to a. */
#pragma once

#include "physics/collision/convex.h"

typedef enum ShapeKind {
    SHAPE_BOX,
    SHAPE_CIRCLE,
    SHAPE_SLOPE,   /* The part of the box below a line from its left side to its right. */
    SHAPE_POLYGON, /* A piece of a turned collider. */
    SHAPE_POINT,   /* What a ray sweeps. */
    SHAPE_TERRAIN, /* Many pieces: see collider.h. */
} ShapeKind;

typedef struct Shape {
    Box box;
    union {
        double radius;
        const Convex *polygon;
        struct {
            double top_at_left, top_at_right;
        };
        struct {
            Vector origin;
            const struct Figure *terrain;
            const struct Patch *patch; /* May be NULL. */
        };
    };
    ShapeKind kind;
    bool one_way;
} Shape;

/* A normal with at least this much of it pointing up belongs to ground: slopes up to 60 degrees. */
#define GROUND_NORMAL 0.49

/* Shapes within this distance touch, and only deeper ones overlap. It is far too small to see, and large
 * enough to hide the rounding of coordinates, so that the seam between two flush blocks is no obstacle. */
static inline double box_skin(Box box) {
    return 1e-7 + (fabs(box.left) + fabs(box.bottom)) * 2e-15;
}

/* How two shapes lie to each other. Neither rotates, so there are no contact points. */
typedef struct Manifold {
    double distance; /* Negative for an overlap. For distant shapes it may fall short. */
    Vector normal;
    bool corner; /* Only their corners meet, which neither supports nor blocks. */
} Manifold;

Manifold shape_collide(const Shape *a, const Shape *b);

/* A box's corners are no part of its top. */
static inline bool is_top_of(const Shape *shape, Vector normal) {
    return normal.y <= (shape->kind == SHAPE_BOX ? -1 : -GROUND_NORMAL);
}

/* Whether the shapes are solid to each other along this normal: a one-way shape is only from above. */
static inline bool shape_blocks(const Shape *a, const Shape *b, Manifold manifold) {
    if (!a->one_way && !b->one_way) return true;
    if (manifold.distance < -4 * box_skin(a->box)) return false;
    return (b->one_way && is_top_of(b, manifold.normal)) ||
           (a->one_way && is_top_of(a, opposite(manifold.normal)));
}

/* The end of a sweep. */
typedef struct Hit {
    double fraction; /* Of the travel. */
    Vector normal;
    double face; /* For a normal along an axis, the coordinate of b's side. */
} Hit;

/* The coordinate of the side that a normal along an axis leaves the box by. */
static inline double box_face(Box box, Vector normal) {
    if (normal.y != 0) return normal.y < 0 ? box.top : box.bottom;
    return normal.x < 0 ? box.left : box.right;
}

/* Where `a` first runs into `b`. Shapes that already touch or overlap hit at once if they approach, and never
 * if they do not. Grazing is no hit. A point hits what it grazes, and nothing that it starts inside. */
bool shape_sweep(const Shape *a, const Shape *b, Vector travel, Hit *hit);

/* The highest point of a shape between two x's that it spans. */
double shape_top_between(const Shape *shape, double left, double right);

/* A box or a circle, moved. */
static inline Shape shape_moved(Shape shape, Vector by) {
    shape.box = box_moved(shape.box, by);
    return shape;
}

/* The shape shrunk by a hair, so that a sensor does not report what is only flush with it. Terrain gives
 * its bounds. */
static inline Shape shape_for_sensing(Shape shape) {
    double margin = 8 * box_skin(shape.box);
    shape.box = box_grown(shape.box, -margin);
    shape.radius -= margin;
    shape.one_way = false;
    if (shape.kind == SHAPE_TERRAIN) shape.kind = SHAPE_BOX;
    return shape;
}
