#include "physics/integrate.h"

#include "physics/common/motion.h"
#include "physics/platforms.h"
#include "physics/steering.h"
#include "physics/turned_bodies.h"

/* Moves a body by its own velocity and gravity, and returns how far. */
INLINED Vector move_alone(const SolverSet *set, Proxy *proxy, Body *body, Role role) {
    if (role == ROLE_DYNAMIC) {
        double gravity = set->gravity * body->gravity_scale;
        Vector velocity = {body->vx, half_kick(body->vy, gravity, set->seconds)};
        body->vy = half_kick(velocity.y, gravity, set->seconds);
        return times(velocity, set->seconds);
    }
    if (role == ROLE_CLASSIC) {
        proxy->speed = body->fall;
        body->fall = next_fall(body->fall, set->proxies->scene->settings);
        body->fall_reset = false;
        return (Vector){0, proxy->speed};
    }
    if (role == ROLE_STATIC) return (Vector){0, 0};
    Vector velocity = speed_limited((Vector){body->vx, body->vy}, body_tuning(body));
    body->vx = velocity.x;
    proxy->speed = body->vy = velocity.y;
    return times(velocity, set->seconds);
}

/* A platform that a script raises must sweep up to its new place, or what was above it would be found inside
 * or under it, and fall through. A one-way platform always does; a solid one is a lift: see platforms.h. */
INLINED void note_rise(const SolverSet *set, Platforms *lifts, uint32_t index, Vector position) {
    const Proxy *proxy = &set->proxies->list.items[index];
    double former_y = proxy->position.y + (proxy->is_static ? 0 : proxy->speed * set->seconds);
    if (position.y >= former_y) return;
    const Body *body = proxy->figure->body;
    Platform former = {index, {position.x, former_y}};
    if (body->one_way)
        *array_push(&set->proxies->platforms) = former;
    else if (!body->sensor && set->gravity != 0 &&
             former_y - position.y <= SCRIPTED_SPEED_LIMIT * set->seconds)
        *array_push(lifts) = former;
}

INLINED void save_start(Proxy *proxy, const Body *body, Vector position, Role role) {
    bool has_moved = proxy->is_static && !is_zero(minus(position, proxy->position));
    proxy->was_moved = role == ROLE_STATIC && (proxy->was_moved || has_moved);
    proxy->is_static = role == ROLE_STATIC;
    proxy->is_immovable = role <= ROLE_KINEMATIC;
    proxy->position = position;
    proxy->speed = body->vy;
    proxy->solver_body = 0;
    proxy->sides = body->sides;
}

/* The loop's own copies, which the compiler can keep in registers. */
typedef struct Pass {
    SolverSet set;
    Tree tree;
    Filter common; /* The bits that every body has. */
    Vector sum;    /* Of the positions. */
} Pass;

/* What only a body with a tuning can need. */
typedef struct Extras {
    BroadPhase *broad;
    Crowd *crowd;
    Tumblers tumblers;
    Steering steering;
} Extras;

/* Returns whether its collider is turned. */
static inline bool apply_tuning(Extras *extras, const Figure *figure, uint32_t index, Role role) {
    if (role == ROLE_DYNAMIC || role == ROLE_KINEMATIC)
        steering_apply(&extras->steering, extras->broad->set, figure);
    if (is_soft(figure->body)) crowd_enter(extras->crowd, extras->broad->set, index, figure->body);
    return is_turned(figure);
}

/* Returns whether the body needs a solver even if it meets no other: it reaches the floor, or it has a
 * `max_speed`, which only the solver applies to a dynamic body. */
INLINED bool integrate_body(Pass *pass, Extras *extras, Platforms *lifts, Proxy *proxy, size_t index,
                            Role role) {
    Body *body = proxy->figure->body;
    Transform *transform = proxy->figure->transform;
    bool is_turned =
        __builtin_expect(body->tuning != NULL, 0) && apply_tuning(extras, proxy->figure, index, role);
    Box box = is_turned ? (Box){0, 0, 0, 0} : collider_extent(proxy->figure);
    double room = role == ROLE_DYNAMIC && body->sides & SIDE_IN_HEAP ? CONTACT_SOLVER_ROOM : SLOP;
    Vector position = {transform->x, transform->y};
    if (role <= ROLE_KINEMATIC && (role == ROLE_KINEMATIC || body->one_way) && proxy->is_immovable)
        note_rise(&pass->set, lifts, (uint32_t)index, position);
    save_start(proxy, body, position, role);
    Filter filter = proxy_filter(proxy, body, role);
    body->sides = 0;
    pass->common.layer &= filter.layer;
    pass->common.mask &= filter.mask;
    pass->sum = plus(pass->sum, position);
    if (is_turned && role == ROLE_DYNAMIC) {
        turned_bodies_enter_tumbler(&extras->tumblers, (uint32_t)index);
        return false;
    }
    Vector travel = move_alone(&pass->set, proxy, body, role);
    if (role != ROLE_STATIC) move_to(transform, plus(position, travel));
    if (is_turned) {
        turned_bodies_enter(extras->broad, (uint32_t)index, role, travel);
        return false;
    }
    box = box_grown(box_swept(box_moved(box, position), travel), room);
    tree_set(&pass->tree, index, box, filter);
    bool limited = role == ROLE_DYNAMIC && body->tuning && body->tuning->max_speed > 0;
    return limited || (role != ROLE_STATIC && box.bottom >= pass->set.floor && filter.roles);
}

void integrate(BroadPhase *broad, Crowd *crowd, RigidBodies *rigid, Integration *result) {
    Platforms *lifts = &result->lifts;
    Extras extras = {.broad = broad, .crowd = crowd, .tumblers = {broad, rigid}};
    Pass pass = {*broad->set, broad->tree, {UINT32_MAX, UINT32_MAX, 0}, {0, 0}};
    Proxy *proxies = pass.set.proxies->list.items;
    storage_clear(pass.set.storage, lifts);
    storage_clear(pass.set.storage, &crowd->bodies);
    for (size_t i = 0, count = pass.set.proxies->list.count; i < count; i++) {
        if (i + 6 * AHEAD < count) {
            prefetch_bytes(&proxies[i + 6 * AHEAD].figure->transform,
                           offsetof(Figure, sort_key) - sizeof(Object));
            prefetch_components(proxies[i + 3 * AHEAD].figure);
            const BodyTuning *tuning = proxies[i + AHEAD].figure->body->tuning;
            if (tuning) prefetch_bytes(tuning, sizeof *tuning);
            __builtin_prefetch(&pass.tree.nodes.items[pass.tree.place_of.items[i + AHEAD] / TREE_WIDTH]);
        }
        Role role = body_role(proxies[i].figure->body);
        /* The two commonest roles each get a copy of the code, without the others' branches. */
        bool needs_solver =
            role == ROLE_DYNAMIC   ? integrate_body(&pass, &extras, lifts, &proxies[i], i, ROLE_DYNAMIC)
            : role == ROLE_CLASSIC ? integrate_body(&pass, &extras, lifts, &proxies[i], i, ROLE_CLASSIC)
                                   : integrate_body(&pass, &extras, lifts, &proxies[i], i, role);
        if (needs_solver) solver_set_add(broad->set, (uint32_t)i);
    }
    broad->tree.all_meet = pass.common.layer & pass.common.mask;
    turned_bodies_finish(&extras.tumblers);
    crowd_mark(crowd, broad->set);
    result->checksum = pass.sum.x * PI + pass.sum.y;
    result->has_steered = extras.steering.has_steered;
}
