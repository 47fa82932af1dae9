#include "render/compose/corners.h"

/* In pixels. Up to here `roundness` is within a sixteenth of one. */
enum { THICKEST_INSTANCE = 8192 };

/* An instance has circular corners. Stretched ones, and those of a huge box, are drawn as a polygon. */
static bool fits_an_instance(const DrawState *state, Box box, double radius) {
    double x = fabs(state->placement.scale.x), y = fabs(state->placement.scale.y);
    double width = (box.right - box.left) * x, height = (box.bottom - box.top) * y;
    return radius * fabs(x - y) < 0.25 && lesser(width, height) <= THICKEST_INSTANCE &&
           width + height <= FLOAT_PRECISE_SIZE;
}

static uint16_t roundness_of(Box box, double radius) {
    return (uint16_t)(lesser(radius / corner_radius(box, INFINITY), 1) * FULL_ROUNDNESS + 0.5);
}

size_t trace_rounded(const Placement *placement, Box box, double radius, Vector points[MOST_ROUNDED_POINTS]) {
    double pixels = radius * greater(fabs(placement->scale.x), fabs(placement->scale.y));
    size_t segments = (size_t)clamp(2 * sqrt(pixels) + 1, 2, MOST_ARC_SEGMENTS), side = segments + 1;
    Box centres = {box.left + radius, box.top + radius, box.right - radius, box.bottom - radius};
    for (size_t i = 0; i < side; i++) {
        double angle = PI / 2 * (double)i / (double)segments;
        double near = radius * sin(angle), far = i < segments ? radius * cos(angle) : 0;
        points[i] = (Vector){centres.right + far, centres.bottom + near};
        points[i + side] = (Vector){centres.left - near, centres.bottom + far};
        points[i + 2 * side] = (Vector){centres.left - far, centres.top - near};
        points[i + 3 * side] = (Vector){centres.right + near, centres.top - far};
    }
    return 4 * side;
}

void draw_rounded_fill(const DrawState *state, Box box, double radius, Color color) {
    if (fits_an_instance(state, box, radius)) {
        draw_box(state, box,
                 (DrawInstance){.shape = DRAW_RECTANGLE,
                                .roundness = roundness_of(box, radius),
                                .color = color_faded(color, state->opacity)});
        return;
    }
    Vector points[MOST_ROUNDED_POINTS];
    draw_polygon(state, points, trace_rounded(&state->placement, box, radius, points), color);
}

void draw_rounded_outline(const DrawState *state, Box box, double radius, double width, Color color) {
    Box outer = {box.left - width / 2, box.top - width / 2, box.right + width / 2, box.bottom + width / 2};
    if (!fits_an_instance(state, outer, radius + width / 2)) {
        Vector points[MOST_ROUNDED_POINTS];
        draw_path(state, points, trace_rounded(&state->placement, box, radius, points), true, width, color);
        return;
    }
    double band = width * sqrt(fabs(state->placement.scale.x * state->placement.scale.y));
    if (band > 0)
        draw_box(state, outer,
                 (DrawInstance){.shape = DRAW_RECTANGLE,
                                .flags = DRAW_OUTLINE,
                                .roundness = roundness_of(outer, radius + width / 2),
                                .line_width = (float)band,
                                .color = color_faded(color, state->opacity)});
}
