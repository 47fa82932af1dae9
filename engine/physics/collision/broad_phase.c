#include "physics/collision/broad_phase.h"

#include "scene/joint.h"

/* With more pairs than this the world is crowded. */
enum { PAIRS_PER_BODY = 12, SPARE_PAIRS = 100000 };

/* In a crowded world, a body stops listing pairs after this many deep overlaps, or immovable neighbours. */
enum { OVERLAP_LIMIT = 6, IMMOVABLE_LIMIT = 64 };

/* In a crowded world, the queries of all bodies share this many visits to what is no wall to them. */
enum { CROWD_WORK = 4000000, FEWEST_VISITS = 64 };

/* Past this many visits in one step, queries are refused, and their bodies wait for the next. */
enum { WORK_PER_BODY = 512, SPARE_WORK = 16000000 };

static Box remaining_path(const SolverSet *set, const SolverBody *body) {
    Box path = swept_box(set, body, body->time);
    return body->role == ROLE_CLASSIC ? box_swept(path, (Vector){0, body->body->fall}) : path;
}

bool broad_phase_move(BroadPhase *broad, const SolverBody *body) {
    Box path = remaining_path(broad->set, body);
    if (tree_covers(&broad->tree, body->proxy, box_grown(path, SLOP / 2))) return false;
    tree_update(&broad->tree, body->proxy, box_grown(path, SLOP), body->filter);
    return true;
}

typedef struct Query {
    BroadPhase *broad;
    const Figure *root; /* Of the body that asks; NULL if nothing has a joint. */
    uint32_t proxy, ignored_roles;
    size_t visits_left;
    BodyVisitor *visit;
    void *context;
} Query;

static bool visit_proxy(void *context, uint32_t proxy) {
    Query *query = context;
    if (proxy == query->proxy) return true;
    query->broad->work++;
    if (query->visits_left-- == 0) return false;
    SolverBody *other = solver_set_find_or_add(query->broad->set, proxy);
    if (other->filter.roles & query->ignored_roles) return true;
    if (query->root && are_joined(query->root, other->figure)) return true;
    return query->visit(query->context, other);
}

static bool can_be_blocked(const SolverBody *body) {
    return body->role >= ROLE_CLASSIC && !body->sensor;
}

/* In a crowded world it visits all walls, but only a limited number of other bodies. */
bool broad_phase_query(BroadPhase *broad, const SolverBody *body, Box box, uint32_t roles, BodyVisitor *visit,
                       void *context) {
    size_t count = broad->tree.item_at.count;
    if (!body->filter.roles) return true;
    if (broad->work > WORK_PER_BODY * count + SPARE_WORK) return false;
    if (box.bottom >= broad->set->floor && body->role != ROLE_STATIC)
        visit(context, solver_body(broad->set, FLOOR_ID));
    if (body->filter.roles & TREE_SOFT) roles &= ~(uint32_t)TREE_SOFT;
    uint32_t in_full = !broad->is_crowded ? roles : can_be_blocked(body) ? roles & TREE_IMMOVABLE : 0;
    const Figure *root = broad->set->has_joints ? body_root(body->figure) : NULL;
    Query query = {broad, root, body->proxy, 0, SIZE_MAX, visit, context};
    Filter filter = {body->filter.layer, body->filter.mask, in_full};
    if (filter.roles) tree_query(&broad->tree, body->proxy, box, filter, visit_proxy, &query);
    filter.roles = roles & ~in_full;
    if (!filter.roles) return true;
    query.ignored_roles = in_full;
    query.visits_left = FEWEST_VISITS + CROWD_WORK / count;
    tree_query(&broad->tree, body->proxy, box, filter, visit_proxy, &query);
    return true;
}

typedef struct CrowdSearch {
    BroadPhase *broad;
    SolverBody *body;
    Box reach, middle;
    int overlaps, immovables;
} CrowdSearch;

static bool pair_in_crowd(void *context, SolverBody *other) {
    CrowdSearch *search = context;
    SolverBody *body = search->body;
    Box box = box_at(other, 0);
    if (!box_touches(box, search->reach)) return true;
    if (can_be_blocked(body)) {
        if (other->sensor) return true;
        bool is_listed = can_be_blocked(other) && other->proxy < body->proxy && !other->crowded;
        if (!is_listed) *array_push(&search->broad->pairs) = ordered_pair(body, other);
        if (other->role <= ROLE_KINEMATIC) return ++search->immovables < IMMOVABLE_LIMIT;
    }
    search->overlaps += box_touches(box, search->middle);
    body->crowded = search->overlaps >= OVERLAP_LIMIT;
    return !body->crowded;
}

static void find_pairs_in_crowd(BroadPhase *broad, const Proxies *proxies) {
    for (uint32_t i = 0; i < proxies->list.count; i++) {
        const Proxy *proxy = &proxies->list.items[i];
        if (proxy->is_static && !proxy->was_moved && proxy->figure->body->kind != BODY_PART) continue;
        SolverBody *body = solver_set_find_or_add(broad->set, i);
        Box box = box_at(body, 0);
        CrowdSearch search = {broad, body, box_grown(box, SLOP), box_grown(box, -box_least_side(box) / 4),
                              0,     0};
        body->needs_query = true;
        body->crowded = false;
        broad_phase_query(broad, body, search.reach, TREE_ANY, pair_in_crowd, &search);
    }
}

/* Turns pairs of proxies into ordered pairs of bodies. They lie all over memory, so each pointer on the way
 * from a proxy to its components is prefetched a few pairs before the next is needed. */
static void add_paired_bodies(SolverSet *set, Pair *pairs, size_t count) {
    const Proxy *proxies = set->proxies->list.items;
    for (size_t i = 0; i < count; i++) {
        if (i + 3 * AHEAD < count) {
            __builtin_prefetch(&proxies[pairs[i + 3 * AHEAD].a]);
            __builtin_prefetch(&proxies[pairs[i + 3 * AHEAD].b]);
            __builtin_prefetch(proxies[pairs[i + 2 * AHEAD].a].figure);
            __builtin_prefetch(proxies[pairs[i + 2 * AHEAD].b].figure);
            prefetch_components(proxies[pairs[i + AHEAD].a].figure);
            prefetch_components(proxies[pairs[i + AHEAD].b].figure);
        }
        const SolverBody *a = solver_set_find_or_add(set, pairs[i].a);
        pairs[i] = ordered_pair(a, solver_set_find_or_add(set, pairs[i].b));
    }
}

void broad_phase_find_pairs(BroadPhase *broad) {
    SolverSet *set = broad->set;
    Pairs *pairs = &broad->pairs;
    storage_clear(set->storage, pairs);
    broad->is_crowded =
        !tree_find_pairs(&broad->tree, pairs, PAIRS_PER_BODY * set->proxies->list.count + SPARE_PAIRS);
    if (broad->is_crowded) {
        find_pairs_in_crowd(broad, set->proxies);
        return;
    }
    size_t found = pairs->count;
    /* The floor has no leaf. Whatever reaches it is in the set already. */
    for (uint32_t id = 1; id < set->bodies.count && set->floor < INFINITY; id++) {
        const SolverBody *body = solver_body(set, id);
        if (body->role == ROLE_STATIC || tree_bottom(&broad->tree, body->proxy) < (float)set->floor) continue;
        if (body->filter.roles) *array_push(pairs) = (Pair){body->id, FLOOR_ID};
    }
    add_paired_bodies(set, pairs->items, found);
}
