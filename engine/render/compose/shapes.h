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

typedef struct DrawState {
    DrawFrame *frame;
    Placement placement; /* From the figure's coordinates to pixels of the target, flips included. Usable. */
    double opacity;
    Color tint;     /* What multiplies an image, with the opacity in its alpha. */
    uint16_t flags; /* DRAW_ADDITIVE and DRAW_NEAREST, as the figure and the scene ask. */
} DrawState;

/* Bounds, in the figure's coordinates, of all that the target shows. */
Box visible_area(const DrawState *state);

/* Adds a region to the frame and returns its index, which any number of instances may use. */
static inline uint32_t brush_add_region(const DrawState *state, DrawRegion region) {
    *array_push(&state->frame->regions) = region;
    return (uint32_t)state->frame->regions.count - 1;
}

/* Draws `instance` (its shape, colour, region and flips) to fill `box`, turned by the instance's rotation
 * about the box's centre. The state adds its flags, but the colour is taken as it is. */
void draw_box(const DrawState *state, Box box, DrawInstance instance);

/* These fade the colour by the state's opacity. Widths are centred on the edge or the path. */
void draw_fill(const DrawState *state, Box box, DrawShape shape, Color color);
void draw_outline(const DrawState *state, Box box, DrawShape shape, double width, Color color);
void draw_polygon(const DrawState *state, const Vector *points, size_t count, Color color);
void draw_path(const DrawState *state, const Vector *points, size_t count, bool closed, double width,
               Color color);
