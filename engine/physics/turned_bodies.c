#include "physics/turned_bodies.h"

/* Sets its leaf over all that it may cover, turning by up to `swing` pixels. One that meets nothing needs no
 * bounds. */
INLINED void set_leaf(BroadPhase *broad, TurnedBody *turned, Filter filter, Role role, Vector travel,
                      double swing) {
    if (turned->placed.is_empty) filter = (Filter){0, 0, 0};
    turned->filter = filter;
    Box path = point_box(turned->placed.centre);
    if (filter.mask || (filter.roles && broad->set->floor < INFINITY))
        path = box_swept(box_grown(placed_bounds(&turned->placed),
                                   swing + (role == ROLE_DYNAMIC ? CONTACT_SOLVER_ROOM : SLOP)),
                         travel);
    tree_set(&broad->tree, turned->proxy, path, filter.mask ? filter : (Filter){0, 0, 0});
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

INLINED void place_root(BroadPhase *broad, TurnedBody *turned, Role role, Vector travel) {
    SolverSet *set = broad->set;
    const Proxy *proxy = &set->proxies->list.items[turned->proxy];
    const Figure *figure = proxy->figure;
    const PlacedCollider *placed = &turned->placed;
    place_in_parent(figure, proxy->position, true, &turned->placed);
    double swing = role != ROLE_DYNAMIC || placed->outline ? swing_about_pivot(set, placed, turned)
                   : placed->is_circle                     ? 0
                                       : angle_of(set, proxy) * (placed->half.x + placed->half.y);
    set_leaf(broad, turned, proxy_filter(proxy, figure->body, role), role, travel, swing);
    if (role != ROLE_STATIC) solver_set_add_turned(set, turned);
}

void turned_bodies_enter(BroadPhase *broad, uint32_t proxy, Role role, Vector travel) {
    SolverSet *set = broad->set;
    if (set->turned.count == 0) array_resize(&set->turned_index, set->proxies->list.count);
    set->turned_index.items[proxy] = (uint32_t)set->turned.count;
    TurnedBody *turned = array_push(&set->turned);
    turned->proxy = turned->root = proxy;
    if (role == ROLE_DYNAMIC)
        place_root(broad, turned, ROLE_DYNAMIC, travel);
    else if (set->proxies->list.items[proxy].figure->body->kind != BODY_PART)
        place_root(broad, turned, role, travel);
    else
        set->has_parts = true;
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
    Role role = body_role(root->figure->body);
    Vector motion = root == proxy ? (Vector){0, 0} : solver_set_find_or_add(set, turned->root)->motion;
    Filter filter =
        root->figure->body->ghost ? (Filter){0, 0, 0} : proxy_filter(root, proxy->figure->body, role);
    set_leaf(broad, turned, filter, role,
             role == ROLE_CLASSIC ? (Vector){0, root->speed} : times(motion, set->seconds), swing);
    if (root != proxy) solver_set_add_turned(set, turned);
}

void turned_bodies_place_parts(BroadPhase *broad) {
    const SolverSet *set = broad->set;
    for (uint32_t i = 0; set->has_parts && i < set->turned.count; i++)
        if (set->proxies->list.items[set->turned.items[i].proxy].figure->body->kind == BODY_PART)
            place_part(broad, &set->turned.items[i], i ? set->turned.items[i - 1].root : NONE);
}
