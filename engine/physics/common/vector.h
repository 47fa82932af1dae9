/* The vector arithmetic that physics needs. */
#pragma once

#include "base/maths.h"

#include <math.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static inline Vector plus(Vector a, Vector b) {
    return (Vector){a.x + b.x, a.y + b.y};
}

static inline Vector minus(Vector a, Vector b) {
    return (Vector){a.x - b.x, a.y - b.y};
}

static inline Vector times(Vector a, double factor) {
    return (Vector){a.x * factor, a.y * factor};
}

/* Subtracts from zero so that scripts never see a -0. */
static inline Vector opposite(Vector a) {
    return (Vector){0 - a.x, 0 - a.y};
}

static inline Vector along(Vector start, Vector direction, double amount) {
    return plus(start, times(direction, amount));
}

static inline double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(Vector a, Vector b) {
    return a.x * b.y - a.y * b.x;
}

static inline double magnitude(Vector a) {
    return sqrt(dot(a, a));
}

static inline Vector unit(Vector a) {
    double length = magnitude(a);
    return (Vector){a.x / length, a.y / length};
}

/* One comparison is quicker than two. */
static inline bool is_zero(Vector a) {
    return fabs(a.x) + fabs(a.y) <= 0;
}

static inline bool is_oblique(Vector a) {
    return a.x != 0 && a.y != 0;
}

/* A Vector in one register, for hot loops that the compiler would leave in two. */
typedef double Both __attribute__((vector_size(16)));

static inline Both both(Vector a) {
    return (Both){a.x, a.y};
}

static inline Vector vector_of(Both a) {
    return (Vector){a[0], a[1]};
}

static inline Box box_between(Both low, Both high) {
    return (Box){low[0], low[1], high[0], high[1]};
}

/* Against a constant, GCC compiles `lesser` and `greater` to branches, and a velocity's sign is
 * unpredictable. */
#ifdef __SSE2__
#define EACH_AXIS(operation, instruction, a, b) \
    vector_of(instruction(_mm_set_pd((a).y, (a).x), _mm_set_pd((b).y, (b).x)))
#else
#define EACH_AXIS(operation, instruction, a, b) ((Vector){operation((a).x, (b).x), operation((a).y, (b).y)})
#endif

static inline Vector lesser_each(Vector a, Vector b) {
    return EACH_AXIS(lesser, _mm_min_pd, a, b);
}

static inline Vector greater_each(Vector a, Vector b) {
    return EACH_AXIS(greater, _mm_max_pd, a, b);
}

static inline Vector within_each(Vector a, double limit) {
    return lesser_each(greater_each(a, (Vector){-limit, -limit}), (Vector){limit, limit});
}

static inline Box box_moved(Box box, Vector by) {
    return (Box){box.left + by.x, box.top + by.y, box.right + by.x, box.bottom + by.y};
}

static inline Box box_grown(Box box, double by) {
    return (Box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline double box_least_side(Box box) {
    return lesser(box.right - box.left, box.bottom - box.top);
}

static inline Box box_union(Box a, Box b) {
    return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                 greater(a.bottom, b.bottom)};
}

static inline Box point_box(Vector point) {
    return (Box){point.x, point.y, point.x, point.y};
}

/* All that the box covers on its way. */
static inline Box box_swept(Box box, Vector travel) {
    Vector back = lesser_each(travel, (Vector){0, 0}), forth = greater_each(travel, (Vector){0, 0});
    return (Box){box.left + back.x, box.top + back.y, box.right + forth.x, box.bottom + forth.y};
}

static inline bool box_covers(Box a, Box b) {
    return (a.left <= b.left) & (a.top <= b.top) & (a.right >= b.right) & (a.bottom >= b.bottom);
}

static inline bool box_touches(Box a, Box b) {
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}
