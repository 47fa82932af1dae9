#include "physics/turned_bodies.h"

#include "physics/common/motion.h"

/* `integrate` has already moved the root. */
static void place(const SolverSet *set, TurnedBody *turned, uint32_t guess) {
    const Proxy *proxies = set->proxies->list.items;
    const Figure *figure = proxies[turned->proxy].figure;
    place_collider(figure, &turned->placed);
    const Figure *root = figure->body->kind == BODY_PART ? body_root(figure) : figure;
    turned->root = root == figure ? turned->proxy : root ? proxies_find(set->proxies, root, guess) : NONE;
    turned->placed.is_empty |= turned->root == NONE;
    if (turned->root == NONE) turned->root = turned->proxy;
    Vector back = minus(proxies[turned->root].position, figure_position(proxies[turned->root].figure));
    turned->placed.isometry.origin = plus(turned->placed.isometry.origin, back);
}

/* The centre that a root turns about lies among its shapes, and is not known yet, so parts get ample room. */
static Box path_of(const SolverSet *set, const TurnedBody *turned) {
    const Proxy *root = &set->proxies->list.items[turned->root];
    const PlacedCollider *placed = &turned->placed;
    bool turns = is_turned(root->figure) && !root->is_static;
    double angle = turns ? lesser(fabs(root->figure->body->tuning->spin) * set->seconds, 2) : 0, reach = 0;
    if (angle > 0) {
        const PlacedCollider *of_root = &turned_body(set, turned->root)->placed;
        bool is_plain = !root->is_immovable && !placed->outline && of_root == placed;
        reach = placed_reach(placed, is_plain ? placed_centre(placed)
                                              : isometry_apply(&of_root->isometry, of_root->pivot));
        if (!is_plain && !root->is_immovable) reach *= 2;
    }
    Box bounds =
        box_grown(placed_bounds(placed), angle * reach + (root->is_immovable ? SLOP : CONTACT_SOLVER_ROOM));
    return box_swept(bounds, minus(figure_position(root->figure), root->position));
}

void turned_bodies_place(BroadPhase *broad) {
    SolverSet *set = broad->set;
    Proxy *proxies = set->proxies->list.items;
    if (set->turned.count == 0) return;
    array_resize(&set->turned_index, set->proxies->list.count);
    for (uint32_t i = 0; i < set->turned.count; i++) {
        set->turned_index.items[set->turned.items[i].proxy] = i;
        place(set, &set->turned.items[i], i ? set->turned.items[i - 1].root : NONE);
    }
    FOR_EACH_ITEM (const TurnedBody, turned, set->turned) {
        const Proxy *root = &proxies[turned->root];
        Role role = body_role(root->figure->body);
        proxies[turned->proxy].was_moved = root->was_moved;
        Filter filter = proxy_filter(root, proxies[turned->proxy].figure->body, role);
        bool meets_nothing = turned->placed.is_empty || root->figure->body->ghost;
        tree_set(&broad->tree, turned->proxy, path_of(set, turned),
                 meets_nothing ? (Filter){0, 0, 0} : filter);
        if (role == ROLE_STATIC && turned->root == turned->proxy) continue;
        solver_set_find_or_add(set, turned->root);
        solver_set_find_or_add(set, turned->proxy);
    }
}
