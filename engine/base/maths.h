/* Small geometry shared by every layer. y grows downwards. */
#pragma once

#include <stdbool.h>

#define PI 3.14159265358979323846

typedef struct Vector {
    double x, y;
} Vector;

typedef struct Box {
    double left, top, right, bottom;
} Box;

/* Unlike fmin and fmax these compile to one instruction; no NaN reaches the core. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

/* Boxes that only touch do not overlap. */
static inline bool box_overlaps(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
