/* The colliders that follow a rotation: those of bodies that turn, and of parts. */
#pragma once

#include "physics/collision/outline.h"
#include "physics/collision/upright.h"
#include "physics/common/arrays.h"

static inline bool is_turned(const Figure *figure) {
    const Body *body = figure->body;
    bool turns = body->kind == BODY_PART || (body->flags & BODY_TURNS && body->kind != BODY_CLASSIC);
    return turns && figure->kind != FIGURE_TILES;
}

/* A collider as it lies in the world. */
typedef struct PlacedCollider {
    Isometry isometry; /* From its figure's own coordinates. */
    Vector pivot;      /* In those: what `rotation` turns it about. */
    /* In the world: the middle and the half sides of the box, or of the circle's or the outline's bounds. */
    Vector centre, half;
    const Outline *outline; /* NULL for a box or a circle. Valid until the figure's points change. */
    bool is_circle;
    bool is_empty; /* It has no shape: a group without a size, or a part of nothing. */
} PlacedCollider;

/* Where a figure's collider is now. One that is not turned counts as upright. Scales are ignored. */
void place_collider(const Figure *figure, PlacedCollider *placed);

static inline Vector pivot_of(const Transform *transform, Box extent) {
    const Style *style = transform_style(transform);
    return (Vector){extent.left + (extent.right - extent.left) * style->pivot_x,
                    extent.top + (extent.bottom - extent.top) * style->pivot_y};
}

INLINED Vector turn_for(const BodyTuning *tuning, double angle) {
    return angle == tuning->known_angle && fabs(angle) > 0 ? tuning->known_turn : turn_of(angle);
}

/* The same, but in its parent's coordinates, and as if the figure were at this position. */
INLINED void place_in_parent(const Figure *figure, Vector position, bool turns, PlacedCollider *placed) {
    const BodyTuning *tuning = body_tuning(figure->body);
    Vector turn = turn_for(tuning, turns ? figure->transform->rotation : 0);
    const Outline *outline = turns && has_points(figure) ? outline_of(figure) : NULL;
    bool is_circle = is_round(figure);
    Box extent = outline ? outline->extent : figure_extent(figure);
    Box box = outline ? box_grown(extent, greater(0, outline->line_width / 2))
                      : inset_box(extent, tuning, true, is_circle);
    Vector pivot = figure->transform->style ? pivot_of(figure->transform, extent) : box_centre(extent);
    Isometry isometry = isometry_about(pivot, turn, position);
    Vector aside = minus(box_centre(box), pivot), centre = plus(position, pivot);
    if (!is_zero(aside)) centre = plus(centre, turned(aside, turn));
    bool is_empty = turns && figure->kind == FIGURE_GROUP && box_least_side(extent) == 0;
    *placed = (PlacedCollider){isometry, pivot, centre, box_half(box), outline, is_circle, is_empty};
}

/* As place_in_parent, for the commonest body that tumbles: a box or a circle that fills its figure and turns
 * about its middle. False for any other. */
INLINED bool place_plain(const Figure *figure, Vector position, PlacedCollider *placed) {
    const BodyTuning *tuning = figure->body->tuning;
    if (figure->kind > FIGURE_IMAGE || figure->transform->style || has_margins(tuning) ||
        figure->body->flags & BODY_ROUND)
        return false;
    Box extent = figure_extent(figure);
    if (!(box_least_side(extent) > THINNEST)) return false;
    Vector middle = box_centre(extent), turn = turn_for(tuning, figure->transform->rotation);
    *placed = (PlacedCollider){isometry_about(middle, turn, position), middle, plus(position, middle),
                               box_half(extent), .is_circle = figure->kind == FIGURE_CIRCLE};
    return true;
}

static inline void placed_move(PlacedCollider *placed, Vector by) {
    placed->isometry.origin = plus(placed->isometry.origin, by);
    placed->centre = plus(placed->centre, by);
}

static inline Box placed_bounds(const PlacedCollider *placed) {
    return box_turned(placed->centre, placed->half, placed->is_circle ? NO_TURN : placed->isometry.turn);
}

/* The most by which its surface can come nearer, for each radian that it turns about this point. */
static inline double placed_reach(const PlacedCollider *placed, Vector centre) {
    Vector apart = minus(placed->centre, centre);
    return (is_zero(apart) ? 0 : magnitude(apart)) + (placed->is_circle ? 0 : magnitude(placed->half));
}

/* For one that has no outline. */
static inline void placed_convex(const PlacedCollider *placed, Convex *convex) {
    if (placed->is_circle)
        convex_set_circle(convex, placed->centre, placed->half.x);
    else
        convex_set_box(convex, placed->centre, placed->half, placed->isometry.turn);
}

/* `number` tells a collider's pieces apart. */
typedef void ConvexVisitor(void *context, const Convex *piece, uint32_t number);

/* Visits at least the pieces that touch the area. */
void placed_visit(const PlacedCollider *placed, Box area, ConvexVisitor *visit, void *context);

/* In the world, spread evenly over the shape. */
static inline Mass placed_mass(const PlacedCollider *placed, double mass) {
    if (placed->outline)
        return (Mass){mass, isometry_apply(&placed->isometry, placed->outline->mass.centre),
                      mass * placed->outline->mass.inertia};
    Vector half = placed->half;
    return (Mass){mass, placed->centre,
                  mass * (placed->is_circle ? half.x * half.x / 2 : dot(half, half) * (1.0 / 3))};
}

/* Whether a body's mass counts toward that of its root. A sensor part has none. */
static inline bool has_mass(const Body *body, const PlacedCollider *placed) {
    return !placed->is_empty && !(body->kind == BODY_PART && body->sensor);
}

/* From a linked figure's own coordinates to the world. No change, for a figure that is gone or has no body.
 */
Isometry isometry_of(FigureLink link);

static inline Vector anchor_in_world(FigureLink link, Vector anchor) {
    Isometry isometry = isometry_of(link);
    return isometry_apply(&isometry, anchor);
}
