/* What contacts and rays report to the world's owner. */
#pragma once

#include "scene/figure.h"

typedef struct ContactEvent {
    Figure *a;      /* The freer of the two to move. */
    Figure *b;      /* NULL for the floor. */
    Vector normal;  /* From b to a. */
    double impulse; /* Of the hit that began it. */
    bool began;     /* Or else it ended. */
} ContactEvent;

typedef struct RayHit {
    Figure *figure; /* NULL if nothing was hit. */
    Vector point, normal;
} RayHit;

typedef struct Nearest {
    Figure *figure;  /* NULL if there is none. */
    double distance; /* 0 from inside it. */
} Nearest;
