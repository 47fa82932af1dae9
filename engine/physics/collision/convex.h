/* Circles and convex polygons at any angle: how they lie to each other, and when they meet. Normals point
 * from b to a. */
#pragma once

#include "physics/common/isometry.h"

enum { SIDE_LIMIT = 8 };

typedef struct Side {
    Vector start;
    Vector normal; /* Outward. */
} Side;

typedef struct Convex {
    Vector centre;
    double radius;          /* Of the largest circle about the centre that fits in it. */
    int count;              /* 0 for a circle. */
    Side sides[SIDE_LIMIT]; /* Clockwise on the screen. */
} Convex;

static inline int next_side(const Convex *convex, int side) {
    return side + 1 == convex->count ? 0 : side + 1;
}

static inline void convex_set_circle(Convex *convex, Vector centre, double radius) {
    convex->centre = centre;
    convex->radius = radius;
    convex->count = 0;
}

static inline void convex_set_box(Convex *convex, Vector centre, Vector half, Vector turn) {
    Vector down = perpendicular(turn), across = times(turn, half.x), tall = times(down, half.y);
    Vector top = minus(centre, tall), bottom = plus(centre, tall);
    convex->centre = centre;
    convex->radius = lesser(half.x, half.y);
    convex->count = 4;
    convex->sides[0] = (Side){minus(top, across), opposite(down)};
    convex->sides[1] = (Side){plus(top, across), turn};
    convex->sides[2] = (Side){plus(bottom, across), down};
    convex->sides[3] = (Side){minus(bottom, across), opposite(turn)};
}

/* Exact however large the box is. */
void convex_set_upright(Convex *convex, Box box);

/* From up to SIDE_LIMIT corners in clockwise order, which may repeat. False if they enclose nothing. */
bool convex_set_polygon(Convex *convex, const Vector *corners, int count);

void convex_set_moved(Convex *convex, const Convex *original, const Isometry *isometry);

Box convex_bounds(const Convex *convex);

/* The least of dot(point, direction) over the shape. The direction is a unit vector. */
double convex_least(const Convex *convex, Vector direction);

/* Whether the point lies in it, or within `margin` of each side. */
bool convex_holds(const Convex *convex, Vector point, double margin);

/* How two shapes lie to each other. */
typedef struct Touch {
    Vector normal;
    double gap; /* Negative for an overlap. For shapes that are corner to corner it may fall short. */
    int side;   /* The side of b whose normal it is, or -1. */
    /* Where they are nearest, on b's surface, ascending along perpendicular(normal); and a's distance from
     * each. Shapes that are corner to corner have no points. */
    int count;
    Vector points[2];
    double gaps[2];
} Touch;

/* Finds no points if the gap is more than `reach`. */
void convex_touch(const Convex *a, const Convex *b, double reach, Touch *touch);

/* The same, as if that side of b were its only one. */
void convex_touch_side(const Convex *a, const Convex *b, int side, Touch *touch);

/* A shape's motion through one step, at an even pace. */
typedef struct Motion {
    Vector centre, travel;
    double angle; /* About the centre. */
    double reach; /* No part of its surface comes nearer by more than this for each radian. */
} Motion;

static inline Vector centre_at(const Motion *motion, double fraction) {
    return along(motion->centre, motion->travel, fraction);
}

/* The most by which the motions can close a gap along this normal. */
static inline double most_closing(const Motion *a, const Motion *b, Vector normal) {
    return dot(minus(b->travel, a->travel), normal) + fabs(a->angle) * a->reach + fabs(b->angle) * b->reach;
}

/* As convex_touch, at a fraction of the step. */
void convex_touch_at(const Convex *a, const Motion *of_a, const Convex *b, const Motion *of_b,
                     double fraction, double reach, Touch *touch);

/* The first fraction of the step at which the gap has shrunk to between `gap` and `gap + tolerance`, or more
 * than 1 if it never does. If the search runs out of steps, a fraction up to which it has not. Leaves the
 * touch at that moment. */
double convex_time_of_impact(const Convex *a, const Motion *of_a, const Convex *b, const Motion *of_b,
                             double gap, double tolerance, Touch *touch);
