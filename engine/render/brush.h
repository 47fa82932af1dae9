/* Adds shapes, given in a figure's own coordinates, to a draw list. What misses the target is dropped. */
#pragma once

#include "render/draw_list.h"
#include "scene/placement.h"

#include <math.h>

/* Up to this size in pixels, a float places an edge within a hundredth of one. */
enum { BRUSH_PRECISE_SIZE = 65536 };

/* An angle as a draw list holds it: within one turn, since a float could not keep up with a long spin. */
static inline float brush_angle(double angle) {
    if (fabs(angle) > 1e9) angle = fmod(angle, 2 * PI);
    return (float)(angle - 2 * PI * (double)(int32_t)(angle * (1 / (2 * PI))));
}

typedef struct Brush {
    DrawList *list;
    Placement placement; /* From the figure's coordinates to pixels of the target, flips included. Usable. */
    double opacity;
    Color tint;     /* What multiplies an image, with the opacity in its alpha. */
    uint16_t flags; /* DRAW_ADDITIVE and DRAW_NEAREST, as the figure and the scene ask. */
} Brush;

/* Bounds, in the figure's coordinates, of all that the target shows. */
Box brush_visible_area(const Brush *brush);

/* Adds a region to the list and returns its index, which any number of commands may use. */
static inline uint32_t brush_add_region(const Brush *brush, DrawRegion region) {
    *array_push(&brush->list->regions) = region;
    return (uint32_t)brush->list->regions.count - 1;
}

/* Draws `look` (its shape, colour, region and flips) to fill `box`, turned by the look's rotation about the
 * box's centre. The brush adds its flags, but the colour is taken as it is. */
void brush_box(const Brush *brush, Box box, DrawCommand look);

/* These fade the colour by the brush's opacity. Widths are centred on the edge or the path. */
void brush_fill(const Brush *brush, Box box, DrawShape shape, Color color);
void brush_outline(const Brush *brush, Box box, DrawShape shape, double width, Color color);
void brush_polygon(const Brush *brush, const Vector *points, size_t count, Color color);
void brush_path(const Brush *brush, const Vector *points, size_t count, bool closed, double width,
                Color color);
