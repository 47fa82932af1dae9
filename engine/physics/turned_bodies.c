#include "physics/turned_bodies.h"

/* Sets its leaf over all that it may cover, turning by up to `swing` pixels. `integrate` has already moved
 * the root. One that meets nothing needs no bounds. */
INLINED Filter set_leaf(BroadPhase *broad, const TurnedBody *turned, const Proxy *root, Role role,
                        double swing) {
    const Body *body = broad->set->proxies->list.items[turned->proxy].figure->body;
    Filter filter = proxy_filter(root, body, role);
    Box path = point_box(turned->placed.centre);
    if (turned->placed.is_empty || root->figure->body->ghost) filter = (Filter){0, 0, 0};
    if (filter.mask || (filter.roles && broad->set->floor < INFINITY)) {
        Box bounds = box_grown(placed_bounds(&turned->placed),
                               swing + (root->is_immovable ? SLOP : CONTACT_SOLVER_ROOM));
        path = box_swept(bounds, minus(figure_position(root->figure), root->position));
    }
    tree_set(&broad->tree, turned->proxy, path, filter.mask ? filter : (Filter){0, 0, 0});
    return filter;
}

static inline double angle_of(const SolverSet *set, const Proxy *root) {
    return root->is_static ? 0 : lesser(fabs(root->figure->body->tuning->spin) * set->seconds, 2);
}

/* A dynamic root turns about a centre that lies somewhere among its shapes, so a shape that is not alone gets
 * ample room. */
static double swing_about_pivot(const SolverSet *set, const PlacedCollider *placed, const TurnedBody *root) {
    const Proxy *proxy = &set->proxies->list.items[root->proxy];
    double reach = placed_reach(placed, isometry_apply(&root->placed.isometry, root->placed.pivot));
    return angle_of(set, proxy) * reach * (proxy->is_immovable ? 1 : 2);
}

static inline void place_root(BroadPhase *broad, TurnedBody *turned) {
    SolverSet *set = broad->set;
    const Proxy *proxy = &set->proxies->list.items[turned->proxy];
    const PlacedCollider *placed = &turned->placed;
    Role role = body_role(proxy->figure->body);
    turned->root = turned->proxy;
    place_in_parent(proxy->figure, proxy->position, true, &turned->placed);
    double swing = role != ROLE_DYNAMIC || placed->outline ? swing_about_pivot(set, placed, turned)
                   : placed->is_circle                     ? 0
                                       : angle_of(set, proxy) * (placed->half.x + placed->half.y);
    turned->filter = set_leaf(broad, turned, proxy, role, swing);
    if (role != ROLE_STATIC) solver_set_add_turned(set, turned);
}

static void place_part(BroadPhase *broad, TurnedBody *turned, uint32_t guess) {
    SolverSet *set = broad->set;
    Proxy *proxies = set->proxies->list.items, *proxy = &proxies[turned->proxy];
    const Figure *figure = body_root(proxy->figure);
    place_collider(proxy->figure, &turned->placed);
    turned->root = figure ? proxies_find(set->proxies, figure, guess) : NONE;
    turned->placed.is_empty |= turned->root == NONE;
    if (turned->root == NONE) turned->root = turned->proxy;
    const Proxy *root = &proxies[turned->root];
    placed_move(&turned->placed, minus(root->position, figure_position(root->figure)));
    proxy->was_moved = root->was_moved;
    bool turns = root != proxy && is_turned(root->figure);
    double swing = turns ? swing_about_pivot(set, &turned->placed, turned_body(set, turned->root)) : 0;
    turned->filter = set_leaf(broad, turned, root, body_role(root->figure->body), swing);
    if (root == proxy) return;
    solver_set_find_or_add(set, turned->root);
    solver_set_add_turned(set, turned);
}

void turned_bodies_place(BroadPhase *broad) {
    SolverSet *set = broad->set;
    const Proxy *proxies = set->proxies->list.items;
    if (set->turned.count == 0) return;
    array_resize(&set->turned_index, set->proxies->list.count);
    bool has_parts = false;
    for (uint32_t i = 0; i < set->turned.count; i++) {
        TurnedBody *turned = &set->turned.items[i];
        bool is_part = proxies[turned->proxy].figure->body->kind == BODY_PART;
        set->turned_index.items[turned->proxy] = i;
        has_parts |= is_part;
        if (!is_part) place_root(broad, turned);
    }
    for (uint32_t i = 0; has_parts && i < set->turned.count; i++)
        if (proxies[set->turned.items[i].proxy].figure->body->kind == BODY_PART)
            place_part(broad, &set->turned.items[i], i ? set->turned.items[i - 1].root : NONE);
}
