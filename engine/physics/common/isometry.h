/* A turn and then a move. */
#pragma once

#include "physics/common/vector.h"

typedef struct Isometry {
    Vector origin;
    Vector turn; /* The cosine and the sine. */
} Isometry;

#define NO_TURN ((Vector){1, 0})

static inline Vector turned(Vector a, Vector turn) {
    return (Vector){a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x};
}

/* Every tumbling body needs this in every step, so it finds both numbers at once, without a branch: by their
 * series, for what is left of the angle after whole quarter turns. */
static inline Vector turn_of(double angle) {
    static const Vector quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const Both terms[] = {{-1 / 87178291200.0, -1 / 1307674368000.0},
                                 {1 / 479001600.0, 1 / 6227020800.0},
                                 {-1 / 3628800.0, -1 / 39916800.0},
                                 {1 / 40320.0, 1 / 362880.0},
                                 {-1 / 720.0, -1 / 5040.0},
                                 {1 / 24.0, 1 / 120.0},
                                 {-1 / 2.0, -1 / 6.0},
                                 {1, 1}};
    if (angle == 0) return NO_TURN;
    if (fabs(angle) > 1e4) return (Vector){cos(angle), sin(angle)};
    int count = (int)(angle * (2 / PI) + copysign(0.5, angle));
    double rest = angle - count * (PI / 2), square = rest * rest;
    double fourth = square * square;
    /* By Estrin's scheme, whose products need not wait for each other. */
    Both high = (terms[0] * square + terms[1]) * fourth + (terms[2] * square + terms[3]);
    Both low = (terms[4] * square + terms[5]) * fourth + terms[6] * square;
    Both sum = (high * (fourth * fourth) + low) + terms[7];
    return turned((Vector){sum[0], sum[1] * rest}, quarters[(unsigned)count % 4]);
}

static inline Vector turned_back(Vector a, Vector turn) {
    return turned(a, (Vector){turn.x, -turn.y});
}

/* A quarter turn clockwise: the velocity of the point at `a`, for a unit spin about the origin. */
static inline Vector perpendicular(Vector a) {
    return (Vector){-a.y, a.x};
}

static inline Vector isometry_apply(const Isometry *isometry, Vector point) {
    return plus(isometry->origin, turned(point, isometry->turn));
}

static inline Vector isometry_undo(const Isometry *isometry, Vector point) {
    return turned_back(minus(point, isometry->origin), isometry->turn);
}

/* Turns about a point, and then moves. */
static inline Isometry isometry_about(Vector pivot, Vector turn, Vector move) {
    return (Isometry){plus(move, minus(pivot, turned(pivot, turn))), turn};
}

static inline Vector box_centre(Box box) {
    return (Vector){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline Vector box_half(Box box) {
    return (Vector){(box.right - box.left) / 2, (box.bottom - box.top) / 2};
}

/* The bounds of a box with these half sides, turned about its centre. */
static inline Box box_turned(Vector centre, Vector half, Vector turn) {
    double x = fabs(turn.x) * half.x + fabs(turn.y) * half.y;
    double y = fabs(turn.y) * half.x + fabs(turn.x) * half.y;
    return (Box){centre.x - x, centre.y - y, centre.x + x, centre.y + y};
}
