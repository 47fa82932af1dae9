/* Rectangles and ellipses, filled or outlined. */
#pragma once

#include "render/cpu/rasterize.h"

/* A placed box as seen from a tile. */
typedef struct BoxState {
    Floats across;            /* From the box's centre to those of the column's pixels. */
    float origin_x, origin_y; /* The same for the tile's first pixel. */
    float half_width, half_height, cosine, sine;
    float line_width, corner_radius;
    uint32_t color;
} BoxState;

/* In the box's own axes, from its centre. */
typedef struct Points {
    Floats x, y;
} Points;

KERNEL void begin_box(BoxState *box, const Tile *tile, const Quad *quad) {
    box->origin_x = (float)tile->box.left + 0.5F - quad->center_x;
    box->origin_y = (float)tile->box.top + 0.5F - quad->center_y;
    box->half_width = quad->half_width;
    box->half_height = quad->half_height;
    box->cosine = quad->cosine;
    box->sine = quad->sine;
    box->color = quad->color;
}

KERNEL void begin_box_column(void *state, int x, int count) {
    (void)count;
    BoxState *box = state;
    box->across = to_floats(lane_numbers() + x) + box->origin_x;
}

KERNEL Floats down_to(const BoxState *box, int y) {
    return to_floats((Ints){0} + y) + box->origin_y;
}

KERNEL Points box_points(const BoxState *box, int y) {
    Floats down = down_to(box, y);
    return (Points){box->across * box->cosine + down * box->sine,
                    down * box->cosine - box->across * box->sine};
}

/* How far outside its edge a shape may paint: by antialiasing, and by the rounding of box_points. */
KERNEL double edge_margin(const BoxState *box) {
    return 0.51 + 1e-6 * ((double)fabsf(box->origin_x) + fabsf(box->origin_y));
}

/* Narrows the area to a turned box, so that a long thin one costs only its own pixels. */
KERNEL void slant_area(Area *area, const BoxState *box) {
    if (box->sine == 0 || box->cosine == 0) return;
    double x = box->origin_x, y = box->origin_y, margin = edge_margin(box);
    double per_sine = 1.0 / box->sine, per_cosine = 1.0 / box->cosine;
    double slope_a = -box->cosine * per_sine, slope_b = box->sine * per_cosine;
    area->slabs[0] = (Slab){slope_a * x - y, slope_a, (box->half_width + margin) * fabs(per_sine)};
    area->slabs[1] = (Slab){slope_b * x - y, slope_b, (box->half_height + margin) * fabs(per_cosine)};
    area->is_slanted = true;
}

/* How much of a pixel is covered, from how far its centre is inside the edge. */
KERNEL Floats edge_coverage(Floats depth) {
    return lanes_clamp(depth + 0.5F, 0, 1);
}

KERNEL Floats length_of(Floats x, Floats y) {
    return lanes_sqrt(x * x + y * y);
}

KERNEL Floats box_coverage(Points points, float half_width, float half_height) {
    return edge_coverage(half_width - lanes_abs(points.x)) * edge_coverage(half_height - lanes_abs(points.y));
}

/* The depth is the ellipse's equation over its gradient. That is accurate near the edge, except beyond a
 * sharp tip, where the box limits it. */
KERNEL Floats ellipse_coverage(Points points, float half_width, float half_height) {
    Floats x = points.x * (1 / half_width), y = points.y * (1 / half_height);
    Floats radius = length_of(x, y), gradient = length_of(x, y * (half_width / half_height));
    Floats depth = half_width * (1 - radius) * ((radius + 1e-12F) / (gradient + 1e-12F));
    return edge_coverage(
        lanes_min(depth, lanes_min(half_width - lanes_abs(points.x), half_height - lanes_abs(points.y))));
}

/* How far each point lies outside a box, along each axis. */
KERNEL Points beyond(Points points, float half_width, float half_height) {
    return (Points){lanes_max(lanes_abs(points.x) - half_width, same_floats(0)),
                    lanes_max(lanes_abs(points.y) - half_height, same_floats(0))};
}

/* Of the box with its edges moved in by `inset`. A radius of half a pixel is a sharp corner. */
KERNEL Floats rounded_coverage(const BoxState *box, Points points, float inset) {
    float radius = box->corner_radius - inset > 0.5F ? box->corner_radius - inset : 0.5F;
    points = beyond(points, box->half_width - inset - radius, box->half_height - inset - radius);
    return edge_coverage(radius - length_of(points.x, points.y));
}

KERNEL Pixels shade_rounded(const void *state, int y) {
    const BoxState *box = state;
    Points points = box_points(box, y);
    Floats coverage = rounded_coverage(box, points, 0);
    if (box->line_width > 0)
        coverage = lanes_clamp(coverage - rounded_coverage(box, points, box->line_width), 0, 1);
    return covered(same_pixels(box->color), coverage);
}

KERNEL Pixels shade_solid(const void *state, int y) {
    (void)y;
    return same_pixels(((const BoxState *)state)->color);
}

KERNEL Pixels shade_outlined(const BoxState *box, Points points, Floats coverage_of(Points, float, float)) {
    Floats coverage = coverage_of(points, box->half_width, box->half_height);
    if (box->line_width > 0) {
        coverage -=
            coverage_of(points, box->half_width - box->line_width, box->half_height - box->line_width);
        coverage = lanes_clamp(coverage, 0, 1);
    }
    return covered(same_pixels(box->color), coverage);
}

KERNEL Pixels shade_box(const void *state, int y) {
    return shade_outlined(state, box_points(state, y), box_coverage);
}

KERNEL Pixels shade_ellipse(const void *state, int y) {
    return shade_outlined(state, box_points(state, y), ellipse_coverage);
}

KERNEL Pixels shade_circle(const void *state, int y) {
    const BoxState *box = state;
    Floats depth = box->half_width - length_of(box->across, down_to(box, y)), coverage = edge_coverage(depth);
    if (box->line_width > 0) coverage -= edge_coverage(depth - box->line_width);
    return covered(same_pixels(box->color), coverage);
}

KERNEL Floats glow_strength(const BoxState *box, int y) {
    Points points = box_points(box, y);
    Floats across = points.x * (1 / box->half_width), down = points.y * (1 / box->half_height);
    Floats rest = lanes_max(1 - across * across - down * down, same_floats(0));
    return rest * rest;
}

/* Each channel is rounded only once, since many lights may add up their errors. */
KERNEL Pixels glowing(uint32_t color, Floats strength) {
    return (Pixels)(truncated(strength * (float)(color & 255) + 0.5F) |
                    truncated(strength * (float)(color >> 8 & 255) + 0.5F) << 8 |
                    truncated(strength * (float)(color >> 16 & 255) + 0.5F) << 16);
}

KERNEL Pixels shade_glow(const void *state, int y) {
    return glowing(((const BoxState *)state)->color, glow_strength(state, y));
}

static inline void paint_shape(Tile *tile, const DrawInstance *instance, const Quad *quad) {
    Area area;
    if (!find_area(&area, tile, &quad->bounds)) return;
    BoxState box;
    begin_box(&box, tile, quad);
    box.line_width = outline_width(instance, quad);
    bool is_solid = quad->fit != FIT_SMOOTH && box.line_width == 0;
    if (instance->roundness && instance->shape == DRAW_RECTANGLE) {
        box.corner_radius = quad_corner_radius(instance, quad);
        slant_area(&area, &box);
        paint_area(tile, &area, (Shader){begin_box_column, shade_rounded}, &box);
    } else if (is_solid && box.color >= COLOR_BLACK) {
        fill_area(tile, area.box, box.color);
    } else if (is_solid) {
        paint_area(tile, &area, (Shader){begin_box_column, shade_solid}, &box);
    } else if (instance->flags & DRAW_GLOW) {
        area.center = (Vector){-box.origin_x, -box.origin_y};
        area.radius = greater(box.half_width, box.half_height) + edge_margin(&box);
        paint_area(tile, &area, (Shader){begin_box_column, shade_glow}, &box);
    } else if (instance->shape == DRAW_ELLIPSE && box.half_width == box.half_height) {
        area.center = (Vector){-box.origin_x, -box.origin_y};
        area.radius = box.half_width + edge_margin(&box);
        paint_area(tile, &area, (Shader){begin_box_column, shade_circle}, &box);
    } else {
        slant_area(&area, &box);
        if (instance->shape == DRAW_ELLIPSE)
            paint_area(tile, &area, (Shader){begin_box_column, shade_ellipse}, &box);
        else
            paint_area(tile, &area, (Shader){begin_box_column, shade_box}, &box);
    }
}
