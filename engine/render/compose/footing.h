/* Where a figure stands, which orders the figures of one depth in a scene that sorts by y. */
#pragma once

#include "scene/placement.h"

/* A whole y of the world, offset so that it has no sign. Figures with a greater one are drawn later. */
typedef uint32_t Footing;

/* Under and over all that stands somewhere. All that is not sorted by y has the first. */
#define FOOTING_UNDER 0U
#define FOOTING_OVER UINT32_MAX

/* To the nearest pixel, so that a body that rests on a whole y does not flicker between two. */
static inline Footing footing_at(double y) {
    const double limit = 0x1p31 - 2;
    return (Footing)(int64_t)(clamp(y, -limit, limit) + (0x1p31 + 0.5));
}

/* How far down a box its bottom edge is once it is scaled about its pivot, as a share of its height. */
static inline double bottom_share(const Style *style) {
    double below = style->scale_y < 0 ? style->pivot_y : 1 - style->pivot_y;
    return style->pivot_y + below * fabs(style->scale_y);
}

/* Of the present step, in any frame, so that clicks find the order that is shown. */
Footing figure_footing(const Figure *figure);
