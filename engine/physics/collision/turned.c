#include "physics/collision/turned.h"

#include "physics/collision/upright.h"
#include "scene/placement.h"

static Vector pivot_of(const Transform *transform, Box extent) {
    const Style *style = transform_style(transform);
    return (Vector){extent.left + (extent.right - extent.left) * style->pivot_x,
                    extent.top + (extent.bottom - extent.top) * style->pivot_y};
}

static Isometry isometry_in_parent(const Figure *figure, Vector pivot, bool turns) {
    return isometry_about(pivot, turn_of(turns ? figure->transform->rotation : 0), figure_position(figure));
}

/* Carries a part's isometry up through its ancestors, as far as the one whose body it belongs to. */
static void place_part(const Figure *part, PlacedCollider *placed) {
    const Figure *root = body_root(part);
    placed->is_empty |= !root;
    int steps = 0;
    for (const Figure *at = part; root && at != root;) {
        at = figure_next_ancestor(at, &steps);
        bool turns = at != root || is_turned(root);
        Isometry outer = isometry_in_parent(at, pivot_of(at->transform, figure_extent(at)), turns);
        placed->isometry = (Isometry){isometry_apply(&outer, placed->isometry.origin),
                                      turned(placed->isometry.turn, outer.turn)};
    }
}

void place_collider(const Figure *figure, PlacedCollider *placed) {
    bool turns = is_turned(figure);
    placed->outline = turns && has_points(figure) ? outline_of(figure) : NULL;
    Box extent = placed->outline ? placed->outline->extent : figure_extent(figure);
    placed->is_circle = figure->kind == FIGURE_CIRCLE && figure->body->kind != BODY_CLASSIC;
    placed->box = placed->outline ? box_grown(extent, greater(0, placed->outline->line_width / 2))
                                  : inset_box(extent, body_tuning(figure->body), true, placed->is_circle);
    placed->is_empty = turns && figure->kind == FIGURE_GROUP && box_least_side(extent) == 0;
    placed->pivot = pivot_of(figure->transform, extent);
    placed->isometry = isometry_in_parent(figure, placed->pivot, turns);
    if (figure->body->kind == BODY_PART) place_part(figure, placed);
}

void placed_visit(const PlacedCollider *placed, Box area, ConvexVisitor *visit, void *context) {
    Convex convex;
    if (placed->is_empty) return;
    if (!placed->outline) {
        placed_convex(placed, &convex);
        visit(context, &convex, 0);
        return;
    }
    const Isometry *isometry = &placed->isometry;
    area = box_turned(isometry_undo(isometry, box_centre(area)), box_half(area), isometry->turn);
    for (uint32_t i = 0; i < placed->outline->count; i++) {
        if (!box_touches(placed->outline->pieces[i].bounds, area)) continue;
        convex_set_moved(&convex, &placed->outline->pieces[i].convex, isometry);
        visit(context, &convex, i);
    }
}

Isometry isometry_of(FigureLink link) {
    const Figure *figure = figure_follow(link);
    PlacedCollider placed = {.isometry.turn = NO_TURN};
    if (figure && figure->body) place_collider(figure, &placed);
    return placed.isometry;
}
