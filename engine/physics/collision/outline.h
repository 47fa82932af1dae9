/* A polygon or a line as convex pieces, in its figure's own coordinates. They are worked out once, and kept
 * with the body until its points change. */
#pragma once

#include "physics/collision/convex.h"
#include "physics/collision/mass.h"
#include "scene/body.h"

typedef struct OutlinePiece {
    Box bounds;
    Convex convex;
} OutlinePiece;

typedef struct Outline {
    double line_width; /* That it was made for; negative for a polygon. */
    Box extent;        /* Of the points. */
    Mass mass;         /* For a mass of 1. */
    size_t count;
    OutlinePiece pieces[];
} Outline;

/* For a polygon or a line whose body has a tuning. A line is as thick as it is drawn, and a pixel at least.
 * Where a polygon crosses itself, the pieces may cover more or less than is drawn. */
const Outline *outline_of(const Figure *figure);
