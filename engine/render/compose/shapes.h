/* Adds shapes, given in a figure's own coordinates, to a frame. What misses the target is dropped. */
#pragma once

#include "render/frame/frame.h"
#include "scene/placement.h"

#include <math.h>

/* Up to this size in pixels, a float places an edge within a hundredth of one. */
enum { FLOAT_PRECISE_SIZE = 65536 };

/* An angle as a frame holds it: within one turn, since a float could not keep up with a long spin. */
static inline float wrapped_angle(double angle) {
    if (fabs(angle) > 1e9) angle = fmod(angle, 2 * PI);
    return (float)(angle - 2 * PI * (double)(int32_t)(angle * (1 / (2 * PI))));
}

/* Where and how one figure is drawn. */
typedef struct DrawState {
    DrawFrame *frame;
    PixelSize size;      /* Of the canvas on the target. What lies outside it is culled. */
    Placement placement; /* From the figure's coordinates to pixels, flips included. */
    double opacity;
    Color tint; /* What multiplies an image, with the opacity in its alpha. */
} DrawState;

/* Bounds, in the figure's coordinates, of all that the target shows. */
Box visible_area(const DrawState *state);

/* Draws `instance` (its shape, colour, region and flips) to fill `box`, turned by its rotation about the
 * box's centre. The colour is taken as it is. */
void draw_box(const DrawState *state, Box box, DrawInstance instance);

/* What draw_box would add; false if it misses the target. Of a huge rectangle it keeps only the part within
 * `margin` pixels of the target. */
bool place_box(const DrawState *state, Box box, double margin, DrawInstance *instance);

/* These fade the colour by the figure's opacity. Widths are centred on the edge or the path. */
void draw_fill(const DrawState *state, Box box, DrawShape shape, Color color);
void draw_outline(const DrawState *state, Box box, DrawShape shape, double width, Color color);
void draw_polygon(const DrawState *state, const Vector *points, size_t count, Color color);
void draw_path(const DrawState *state, const Vector *points, size_t count, bool closed, double width,
               Color color);
