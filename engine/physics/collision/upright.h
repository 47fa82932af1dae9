/* What every kind of collider takes from its figure, before any rotation. */
#pragma once

#include "physics/common/vector.h"
#include "scene/body.h"
#include "scene/extent.h"

/* No collider is thinner, or it could slip through the seam between two blocks. */
#define THINNEST 0x1p-14

static inline Vector figure_position(const Figure *figure) {
    return (Vector){figure->transform->x, figure->transform->y};
}

static inline bool has_points(const Figure *figure) {
    return figure->kind == FIGURE_POLYGON || figure->kind == FIGURE_LINE;
}

/* Whether its collider is a circle. */
static inline bool is_round(const Figure *figure) {
    const Body *body = figure->body;
    bool may_be_round =
        figure->kind == FIGURE_CIRCLE || (body->flags & BODY_ROUND && figure->kind <= FIGURE_IMAGE);
    return may_be_round && body->kind != BODY_CLASSIC;
}

/* By their bits, which is quicker; a margin of -0 only takes the long way. */
static inline bool has_margins(const BodyTuning *tuning) {
    uint64_t bits[4];
    memcpy(bits, &tuning->inset_left, sizeof bits);
    return bits[0] | bits[1] | bits[2] | bits[3];
}

/* What the margins leave of a figure's bounds. For a circle, the largest square in that, centred and standing
 * on its bottom. */
static inline Box inset_box(Box box, const BodyTuning *tuning, bool needs_thickness, bool is_circle) {
    bool has_its_shape = !is_circle || box.right - box.left == box.bottom - box.top;
    if (!has_margins(tuning) && has_its_shape && box_least_side(box) > THINNEST) return box;
    box = (Box){box.left + tuning->inset_left, box.top + tuning->inset_top, box.right - tuning->inset_right,
                box.bottom - tuning->inset_bottom};
    if (box.left > box.right) box.left = box.right = (box.left + box.right) / 2;
    if (box.top > box.bottom) box.top = box.bottom = (box.top + box.bottom) / 2;
    if (!needs_thickness) return box;
    box.left = lesser(box.left, box.right - THINNEST);
    box.top = lesser(box.top, box.bottom - THINNEST);
    if (!is_circle) return box;
    double side = box_least_side(box), middle = (box.left + box.right) / 2;
    return (Box){middle - side / 2, box.bottom - side, middle + side / 2, box.bottom};
}
