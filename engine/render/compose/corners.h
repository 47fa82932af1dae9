/* Rectangles with rounded corners. */
#pragma once

#include "render/compose/shapes.h"

/* The radius that a box has room for. */
static inline double corner_radius(Box box, double radius) {
    return lesser(radius, lesser(box.right - box.left, box.bottom - box.top) / 2);
}

enum { MOST_ARC_SEGMENTS = 128, MOST_ROUNDED_POINTS = 4 * (MOST_ARC_SEGMENTS + 1) };

/* Writes the outline, and returns how many points it has. Once placed, its chords stray under a tenth of a
 * pixel from the arcs. */
size_t trace_rounded(const Placement *placement, Box box, double radius, Vector points[MOST_ROUNDED_POINTS]);

/* As draw_fill and draw_outline, for a radius above 0 that the box has room for. */
void draw_rounded_fill(const DrawState *state, Box box, double radius, Color color);
void draw_rounded_outline(const DrawState *state, Box box, double radius, double width, Color color);
