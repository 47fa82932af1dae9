#include "physics/platforms.h"

static void sweep_from(BroadPhase *broad, Platform former) {
    SolverSet *set = broad->set;
    if (former.proxy >= set->proxies->list.count) return;
    const Proxy *proxy = &set->proxies->list.items[former.proxy];
    Vector velocity = times(minus(proxy->position, former.position), 1 / set->seconds);
    if (is_zero(velocity) || magnitude(velocity) > SCRIPTED_SPEED_LIMIT || !proxy->is_immovable) return;
    SolverBody *body = solver_set_find_or_add(set, former.proxy);
    if (!is_zero(minus(body->position, proxy->position))) return; /* It is swept already. */
    body->role = ROLE_KINEMATIC;
    body->position = former.position;
    body->motion = plus(body->motion, velocity);
    set->has_moving_kinematic = true;
    broad_phase_move(broad, body);
}

/* Grows the leaves of a swept platform's parts back to where they were. */
static void sweep_parts(BroadPhase *broad) {
    const SolverSet *set = broad->set;
    const Proxy *proxies = set->proxies->list.items;
    FOR_EACH_ITEM (const TurnedBody, part, set->turned) {
        const Proxy *root = &proxies[part->root];
        if (part->root == part->proxy) continue;
        Vector back = minus(solver_body(set, root->solver_body)->position, root->position);
        const SolverBody *body = solver_body(set, proxies[part->proxy].solver_body);
        if (!is_zero(back) && body->filter.mask)
            tree_set(&broad->tree, part->proxy, box_swept(tree_box(&broad->tree, part->proxy), back),
                     body->filter);
    }
}

void platforms_sweep(BroadPhase *broad, const Platforms *lifts) {
    Platforms *platforms = &broad->set->proxies->platforms;
    FOR_EACH_ITEM (const Platform, platform, *platforms) sweep_from(broad, *platform);
    if (broad->set->has_parts && platforms->count > 0) sweep_parts(broad);
    platforms->count = 0;
    FOR_EACH_ITEM (const Platform, lift, *lifts) {
        const SolverBody *body = solver_set_find_or_add(broad->set, lift->proxy);
        Box path = box_swept(swept_box(broad->set, body, 0), minus(lift->position, body->position));
        tree_set(&broad->tree, lift->proxy, box_grown(path, SLOP), body->filter);
    }
}

static int compare_proxies(const void *proxy, const void *platform) {
    uint32_t a = *(const uint32_t *)proxy, b = ((const Platform *)platform)->proxy;
    return (a > b) - (a < b);
}

/* Whether a lift that rose by this much met the body from below. One that would bounce is not its load. */
static bool picks_up(const SolverBody *lift, double rise, const SolverBody *body) {
    if (body->role != ROLE_DYNAMIC || body->gravity <= 0 || body->sensor) return false;
    if (!was_resting(body) && body->bounce + lift->bounce > 0) return false;
    Box box = box_at(body, 0), raised = box_at(lift, 0);
    double former_level = (lift->kind == SHAPE_BOX ? raised.top : raised.bottom) + rise;
    return box.right > raised.left && box.left < raised.right && box.bottom > raised.top &&
           box.bottom <= former_level + SLOP;
}

void platforms_sweep_lifts(BroadPhase *broad, const Platforms *lifts) {
    if (lifts->count == 0) return;
    FOR_EACH_ITEM (const Pair, pair, broad->pairs) {
        const SolverBody *a = solver_body(broad->set, pair->a), *b = solver_body(broad->set, pair->b);
        if (b->role != ROLE_KINEMATIC) continue;
        const Platform *lift = bsearch(&b->proxy, lifts->items, lifts->count, sizeof *lift, compare_proxies);
        if (lift && picks_up(b, lift->position.y - b->position.y, a)) sweep_from(broad, *lift);
    }
}
