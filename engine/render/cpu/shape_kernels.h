/* Rectangles and ellipses, filled or outlined. */
#pragma once

#include "render/cpu/blend.h"

#include <math.h>

/* A placed box as seen from a tile. */
typedef struct BoxBrush {
    float origin_x, origin_y; /* From the box's centre to that of the tile's first pixel. */
    float half_width, half_height, cosine, sine;
    float line_width;
    uint32_t color;
} BoxBrush;

/* In the box's own axes, from its centre. */
typedef struct Points {
    Floats x, y;
} Points;

KERNEL BoxBrush box_brush(const Tile *tile, const Placement *placement) {
    return (BoxBrush){
        .origin_x = (float)tile->box.left + 0.5F - placement->center_x,
        .origin_y = (float)tile->box.top + 0.5F - placement->center_y,
        .half_width = placement->half_width,
        .half_height = placement->half_height,
        .cosine = placement->cosine,
        .sine = placement->sine,
        .color = placement->color,
    };
}

KERNEL Points unturned_points(const BoxBrush *box, int x, int y) {
    return (Points){to_floats(lane_numbers() + x) + box->origin_x, same_floats((float)y + box->origin_y)};
}

KERNEL Points box_points(const BoxBrush *box, int x, int y) {
    Points points = unturned_points(box, x, y);
    return (Points){points.x * box->cosine + points.y * box->sine,
                    points.y * box->cosine - points.x * box->sine};
}

/* Narrows each row to where the turned box crosses it, so that a long thin one costs only its own pixels. */
KERNEL void slant_area(Area *area, const BoxBrush *box) {
    if (box->sine == 0 || box->cosine == 0) return;
    float slope_a = -box->sine / box->cosine, reach_a = (box->half_width + 0.5F) / fabsf(box->cosine);
    float slope_b = box->cosine / box->sine, reach_b = (box->half_height + 0.5F) / fabsf(box->sine);
    uint64_t missed = 0;
    for (int y = __builtin_ctzll(area->rows); y < TILE_SIZE && area->rows >> y; y += LANES) {
        Floats down = to_floats(lane_numbers() + y) + box->origin_y;
        Floats left = lanes_max(down * slope_a - reach_a, down * slope_b - reach_b) - box->origin_x;
        Floats right = lanes_min(down * slope_a + reach_a, down * slope_b + reach_b) - box->origin_x;
        Pixels first = (Pixels)truncated(lanes_clamp(left + 0.99F, 0, TILE_SIZE));
        Pixels end = (Pixels)truncated(lanes_clamp(right + 1.01F, 0, TILE_SIZE));
        lanes_store(area->first + y, first);
        lanes_store(area->end + y, end);
        missed |= (uint64_t)lanes_equal(first, end) << y;
    }
    area->rows &= ~missed;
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

/* The depth is the ellipse's equation over its gradient, which is accurate near the edge. */
KERNEL Floats ellipse_coverage(Points points, float half_width, float half_height) {
    Floats x = points.x * (1 / half_width), y = points.y * (1 / half_height);
    Floats radius = length_of(x, y), gradient = length_of(x, y * (half_width / half_height));
    return edge_coverage(half_width * (1 - radius) * ((radius + 1e-12F) / (gradient + 1e-12F)));
}

KERNEL Pixels shade_solid(const void *brush, int x, int y, LaneSet lanes) {
    (void)x, (void)y, (void)lanes;
    return same_pixels(((const BoxBrush *)brush)->color);
}

KERNEL Pixels shade_band(const BoxBrush *box, Points points, Floats coverage_of(Points, float, float)) {
    Floats coverage = coverage_of(points, box->half_width, box->half_height);
    if (box->line_width > 0) {
        coverage -=
            coverage_of(points, box->half_width - box->line_width, box->half_height - box->line_width);
        coverage = lanes_clamp(coverage, 0, 1);
    }
    return covered(same_pixels(box->color), coverage);
}

KERNEL Pixels shade_box(const void *brush, int x, int y, LaneSet lanes) {
    (void)lanes;
    return shade_band(brush, box_points(brush, x, y), box_coverage);
}

KERNEL Pixels shade_ellipse(const void *brush, int x, int y, LaneSet lanes) {
    (void)lanes;
    return shade_band(brush, box_points(brush, x, y), ellipse_coverage);
}

KERNEL Pixels shade_circle(const void *brush, int x, int y, LaneSet lanes) {
    (void)lanes;
    const BoxBrush *box = brush;
    Points points = unturned_points(box, x, y);
    Floats depth = box->half_width - length_of(points.x, points.y), coverage = edge_coverage(depth);
    if (box->line_width > 0) coverage -= edge_coverage(depth - box->line_width);
    return covered(same_pixels(box->color), coverage);
}

static inline void paint_shape(Tile *tile, const DrawCommand *command, const Placement *placement) {
    Area area;
    if (!find_area(&area, tile, placement->bounds)) return;
    BoxBrush box = box_brush(tile, placement);
    box.line_width = placed_line_width(command, placement);
    if (placement->fit != FIT_SMOOTH && box.line_width == 0) {
        paint_area(tile, &area, shade_solid, &box);
    } else if (command->shape == DRAW_ELLIPSE && box.half_width == box.half_height) {
        paint_area(tile, &area, shade_circle, &box);
    } else {
        slant_area(&area, &box);
        if (command->shape == DRAW_ELLIPSE)
            paint_area(tile, &area, shade_ellipse, &box);
        else
            paint_area(tile, &area, shade_box, &box);
    }
}
