#include "physics/collision/turned.h"

#include "scene/placement.h"

/* Carries a part's isometry up through its ancestors, as far as the one whose body it belongs to. */
static void place_part(const Figure *part, PlacedCollider *placed) {
    const Figure *root = body_root(part);
    placed->is_empty |= !root;
    int steps = 0;
    for (const Figure *at = part; root && at != root;) {
        at = figure_next_ancestor(at, &steps);
        bool turns = at != root || is_turned(root);
        Isometry outer = isometry_about(pivot_of(at->transform, figure_extent(at)),
                                        turn_of(turns ? at->transform->rotation : 0), figure_position(at));
        placed->centre = isometry_apply(&outer, placed->centre);
        placed->isometry = (Isometry){isometry_apply(&outer, placed->isometry.origin),
                                      turned(placed->isometry.turn, outer.turn)};
    }
}

void place_collider(const Figure *figure, PlacedCollider *placed) {
    place_in_parent(figure, figure_position(figure), is_turned(figure), placed);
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
