#include "physics/integrate.h"

#include "physics/common/motion.h"
#include "physics/platforms.h"
#include "physics/steering.h"
#include "physics/turned_bodies.h"

typedef float FloatPair __attribute__((vector_size(8)));

/* Moves a body by its own velocity and gravity, and returns how far. */
INLINED Vector move_alone(const SolverSet *set, Proxy *proxy, Body *body, Role role) {
    if (role == ROLE_DYNAMIC) {
        double gravity = set->gravity * body->gravity_scale;
        Vector velocity = mid_step_velocity(body, body->vy, gravity, set->seconds);
        body->vy = half_kick(velocity.y, gravity, set->seconds);
        return vector_of(both(velocity) * set->seconds);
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
    Both sum;      /* Of the positions. */
} Pass;

/* What only a body with a tuning can need. */
typedef struct Extras {
    BroadPhase *broad;
    Crowd *crowd;
    Tumblers tumblers;
    Steering steering;
} Extras;

/* Returns whether the body needs a solver even if it meets no other: it reaches the floor, or it has a
 * `max_speed`, which only the solver applies to a dynamic body. */
INLINED bool integrate_body(Pass *pass, Extras *extras, Platforms *lifts, Proxy *proxy, size_t index,
                            Role role, bool is_tuned) {
    const Figure *figure = proxy->figure;
    Body *body = figure->body;
    Transform *transform = figure->transform;
    bool turns = is_tuned && role != ROLE_CLASSIC && is_turned(figure);
    bool soft = is_tuned && role == ROLE_DYNAMIC && is_soft(body);
    bool is_steered = is_tuned && (role == ROLE_DYNAMIC || role == ROLE_KINEMATIC);
    bool needs_drawn =
        (!turns && figure->kind <= FIGURE_IMAGE) || (is_steered && body->tuning->target.figure);
    Box drawn = needs_drawn ? figure_extent(figure) : (Box){0, 0, 0, 0};
    Box box = turns                          ? drawn
              : figure->kind <= FIGURE_IMAGE ? collider_simple_extent(figure, drawn)
                                             : collider_special_extent(figure);
    if (is_steered) steering_apply(&extras->steering, extras->broad->set, figure, drawn);
    if (soft) crowd_enter(extras->crowd, &pass->set, (uint32_t)index, body);
    double room = role == ROLE_DYNAMIC && body->sides & SIDE_IN_HEAP ? CONTACT_SOLVER_ROOM : SLOP;
    Vector position = {transform->x, transform->y};
    if (role <= ROLE_KINEMATIC && (role == ROLE_KINEMATIC || body->one_way) && proxy->is_immovable)
        note_rise(&pass->set, lifts, (uint32_t)index, position);
    save_start(proxy, body, position, role);
    Filter filter =
        is_tuned || role != ROLE_DYNAMIC ? proxy_filter(proxy, body, role) : filter_as(body, TREE_MOVING);
    body->sides = 0;
    pass->common.layer &= filter.layer;
    pass->common.mask &= filter.mask;
    pass->sum += both(position);
    if (turns && role == ROLE_DYNAMIC) {
        turned_bodies_enter_tumbler(&extras->tumblers, (uint32_t)index);
        return false;
    }
    Vector travel = move_alone(&pass->set, proxy, body, role);
    if (role != ROLE_STATIC) move_to(transform, vector_of(both(position) + both(travel)));
    if (turns) {
        turned_bodies_enter(extras->broad, (uint32_t)index, role, travel);
        return false;
    }
    Both low = (Both){box.left, box.top} + both(position),
         high = (Both){box.right, box.bottom} + both(position);
    if (soft) crowd_place_last(extras->crowd, box_between(low + both(travel), high + both(travel)));
    low = (low + both(lesser_each(travel, (Vector){0, 0}))) - room;
    high = (high + both(greater_each(travel, (Vector){0, 0}))) + room;
    FloatPair leaf_low = __builtin_convertvector(low, FloatPair),
              leaf_high = __builtin_convertvector(high, FloatPair);
    tree_set_lane(&pass->tree, index, (Lane){leaf_low[0], leaf_low[1], leaf_high[0], leaf_high[1], filter});
    bool limited = role == ROLE_DYNAMIC && is_tuned && body->tuning->max_speed > 0;
    return limited || (role != ROLE_STATIC && high[1] >= pass->set.floor && filter.roles);
}

void integrate(BroadPhase *broad, Crowd *crowd, RigidBodies *rigid, Integration *result) {
    Platforms *lifts = &result->lifts;
    Extras extras = {.broad = broad, .crowd = crowd, .tumblers = {.broad = broad, .rigid = rigid}};
    Pass pass = {*broad->set, broad->tree, {UINT32_MAX, UINT32_MAX, 0}, {0, 0}};
    Proxy *proxies = pass.set.proxies->list.items;
    storage_clear(pass.set.storage, lifts);
    crowd_begin_step(crowd, pass.set.storage);
    bool was_tuned = false;
    for (size_t i = 0, count = pass.set.proxies->list.count; i < count; i++) {
        if (i + 6 * AHEAD < count) {
            prefetch_bytes(&proxies[i + 6 * AHEAD].figure->transform,
                           offsetof(Figure, sort_key) - sizeof(Object));
            prefetch_components(proxies[i + 3 * AHEAD].figure);
            const BodyTuning *tuning = was_tuned ? proxies[i + AHEAD].figure->body->tuning : NULL;
            if (tuning) prefetch_bytes(tuning, sizeof *tuning);
            __builtin_prefetch(&pass.tree.nodes.items[pass.tree.place_of.items[i + AHEAD] / TREE_WIDTH]);
        }
        Proxy *proxy = &proxies[i];
        Role role = body_role(proxy->figure->body);
        bool is_tuned = was_tuned = proxy->figure->body->tuning;
        /* The commonest sorts each get a copy of the code, without the others' branches. */
        bool needs_solver =
            role == ROLE_DYNAMIC   ? is_tuned
                                         ? integrate_body(&pass, &extras, lifts, proxy, i, ROLE_DYNAMIC, true)
                                         : integrate_body(&pass, &extras, lifts, proxy, i, ROLE_DYNAMIC, false)
              : role == ROLE_CLASSIC ? integrate_body(&pass, &extras, lifts, proxy, i, ROLE_CLASSIC, is_tuned)
                                   : integrate_body(&pass, &extras, lifts, proxy, i, role, is_tuned);
        if (needs_solver) solver_set_add(broad->set, (uint32_t)i);
    }
    broad->tree.all_meet = pass.common.layer & pass.common.mask;
    turned_bodies_finish(&extras.tumblers);
    result->checksum = pass.sum[0] * PI + pass.sum[1];
    result->has_steered = extras.steering.has_steered;
}
