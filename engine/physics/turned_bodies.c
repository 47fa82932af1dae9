#include "physics/turned_bodies.h"

#include "platform/parallel.h"

/* Its leaf, over all that it may cover, turning by up to `swing` pixels. One that meets nothing needs no
 * bounds. */
INLINED Lane leaf_of(const SolverSet *set, TurnedBody *turned, Filter filter, Role role, Vector travel,
                     double swing) {
    if (turned->placed.is_empty) filter = (Filter){0, 0, 0};
    turned->filter = filter;
    Box path = point_box(turned->placed.centre);
    if (filter.mask || (filter.roles && set->floor < INFINITY))
        path = box_swept(box_grown(placed_bounds(&turned->placed),
                                   swing + (role == ROLE_DYNAMIC ? CONTACT_SOLVER_ROOM : SLOP)),
                         travel);
    return lane_of(path, filter.mask ? filter : (Filter){0, 0, 0});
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

static inline double swing_about_centre(const SolverSet *set, const PlacedCollider *placed,
                                        const Proxy *proxy) {
    return placed->is_circle ? 0 : angle_of(set, proxy) * (placed->half.x + placed->half.y);
}

static Lane place_root(const SolverSet *set, TurnedBody *turned, Role role, Vector travel) {
    const Proxy *proxy = &set->proxies->list.items[turned->proxy];
    const PlacedCollider *placed = &turned->placed;
    place_in_parent(proxy->figure, proxy->position, true, &turned->placed);
    double swing = role != ROLE_DYNAMIC || placed->outline ? swing_about_pivot(set, placed, turned)
                                                           : swing_about_centre(set, placed, proxy);
    return leaf_of(set, turned, proxy_filter(proxy, proxy->figure->body, role), role, travel, swing);
}

void turned_bodies_enter(BroadPhase *broad, uint32_t proxy, Role role, Vector travel) {
    SolverSet *set = broad->set;
    TurnedBody *turned = list_turned(set, proxy, false);
    if (set->proxies->list.items[proxy].figure->body->kind == BODY_PART) {
        set->has_parts = true;
        return;
    }
    tree_set_lane(&broad->tree, proxy, place_root(set, turned, role, travel));
    if (role != ROLE_STATIC) solver_set_add_turned(set, turned);
}

INLINED Lane place_dynamic(const SolverSet *set, TurnedBody *restrict turned) {
    const Proxy *proxy = &set->proxies->list.items[turned->proxy];
    const Body *body = proxy->figure->body;
    Vector velocity = mid_step_velocity(body, body->vy, set->gravity * body->gravity_scale, set->seconds);
    Vector travel = times(velocity, set->seconds);
    if (!place_plain(proxy->figure, proxy->position, &turned->placed))
        return place_root(set, turned, ROLE_DYNAMIC, travel);
    return leaf_of(set, turned, body_filter(body, ROLE_DYNAMIC), ROLE_DYNAMIC, travel,
                   swing_about_centre(set, &turned->placed, proxy));
}

/* In several short loops, since the processor overlaps the rounds of a short one. */
static unsigned place_range(void *context, size_t first, size_t end) {
    const Tumblers *tumblers = context;
    const SolverSet set = *tumblers->broad->set;
    TurnedBody *turned = set.turned.items + tumblers->placed_count;
    Lane *leaves = tumblers->broad->tree.leaves.items;
    for (size_t i = first; i < end; i++)
        if (turned[i].is_tumbler) leaves[i] = place_dynamic(&set, &turned[i]);
    for (size_t i = first; i < end; i++)
        if (turned[i].is_tumbler)
            solver_set_fill(&set, turned[i].proxy, &turned[i], SHAPE_TERRAIN, ROLE_DYNAMIC);
    rigid_bodies_gather_tumblers(tumblers->rigid, turned + first, end - first);
    return 0;
}

/* Neighbours in the scene are not neighbours in the tree, so one thread sets all the leaves. */
void turned_bodies_place_tumblers(Tumblers *tumblers) {
    Tree *tree = &tumblers->broad->tree;
    const SolverSet *set = tumblers->broad->set;
    const TurnedBody *turned = set->turned.items + tumblers->placed_count;
    size_t count = set->turned.count - tumblers->placed_count;
    array_resize(&tree->leaves, count);
    parallel_ranges(count, place_range, tumblers);
    for (size_t i = 0; i < count; i++)
        if (turned[i].is_tumbler) tree_set_lane(tree, turned[i].proxy, tree->leaves.items[i]);
    tumblers->placed_count = set->turned.count;
}

void turned_bodies_begin_tumblers(Tumblers *tumblers) {
    SolverSet *set = tumblers->broad->set;
    array_reserve(&set->turned, set->proxies->list.count); /* Rigid bodies point into it. */
    rigid_bodies_reserve(tumblers->rigid);
    tumblers->batch_size = parallel_is_sharing() ? SIZE_MAX : CACHED_BODIES;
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
    Vector travel = role == ROLE_CLASSIC ? (Vector){0, root->speed} : times(motion, set->seconds);
    tree_set_lane(&broad->tree, turned->proxy, leaf_of(set, turned, filter, role, travel, swing));
    if (root != proxy) solver_set_add_turned(set, turned);
}

void turned_bodies_finish(Tumblers *tumblers) {
    BroadPhase *broad = tumblers->broad;
    const SolverSet *set = broad->set;
    if (tumblers->batch_size) turned_bodies_place_tumblers(tumblers);
    for (uint32_t i = 0; set->has_parts && i < set->turned.count; i++)
        if (set->proxies->list.items[set->turned.items[i].proxy].figure->body->kind == BODY_PART)
            place_part(broad, &set->turned.items[i], i ? set->turned.items[i - 1].root : NONE);
}
