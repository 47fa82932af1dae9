/* Copies one body into the solver set. It is in line so that each hot caller gets a copy of the code without
 * the branches of other roles and shapes; other callers use solver_set_add. */
#pragma once

#include "physics/collision/solver_set.h"
#include "physics/common/motion.h"

/* The velocity at the middle of the step, which is the one that a body moves by. */
INLINED Vector starting_motion(const SolverSet *set, const Proxy *proxy, const Body *body, Role role,
                               double gravity) {
    if (role == ROLE_KINEMATIC) return (Vector){body->vx, body->vy};
    if (role != ROLE_DYNAMIC) return (Vector){0, 0};
    Vector velocity = {body->vx, half_kick(proxy->speed, gravity, set->seconds)};
    return body->tuning && body->tuning->max_speed > 0 ? speed_limited(velocity, body->tuning) : velocity;
}

/* Gives a body its id, and notes what it brings to the set. */
INLINED SolverBody *solver_set_admit(SolverSet *set, Proxy *proxy, ShapeKind kind, Role role) {
    const Body *body = proxy->figure->body;
    set->has_classic |= role == ROLE_CLASSIC;
    set->has_dynamic |= role == ROLE_DYNAMIC;
    set->has_dead_ball |= role == ROLE_DYNAMIC && kind == SHAPE_CIRCLE && body->bounce < 1;
    set->has_terrain |= kind == SHAPE_TERRAIN;
    set->has_friction |= body->tuning && body->tuning->friction > 0;
    set->has_moving_kinematic |= role == ROLE_KINEMATIC && !is_zero((Vector){body->vx, body->vy});
    proxy->solver_body = (uint32_t)set->bodies.count++;
    return solver_body(set, proxy->solver_body);
}

/* Fills in one that has its id. It writes to nothing that another body uses, so any thread may do it.
 *
 * `integrate` has already moved the body in the scene, as if it would meet nothing. A solver starts from
 * before that move, so the position and the vertical speed are read from the proxy, which saved them. */
INLINED void solver_set_fill(const SolverSet *set, uint32_t index, const TurnedBody *turned, ShapeKind kind,
                             Role role) {
    const Proxy *proxy = &set->proxies->list.items[index];
    Figure *figure = proxy->figure;
    Body *body = figure->body;
    Box extent = turned ? box_moved(placed_bounds(&turned->placed), opposite(proxy->position))
                        : collider_extent(figure);
    double gravity = role == ROLE_DYNAMIC ? set->gravity * body->gravity_scale : 0;
    Vector motion = starting_motion(set, proxy, body, role, gravity);
    uint32_t id = proxy->solver_body;
    SolverBody *restrict added = &set->bodies.items[id];
    /* Member by member, since compilers clear a struct of this size with a slow instruction. */
    added->position = proxy->position, added->extent = extent, added->motion = motion, added->time = 0;
    added->id = id, added->proxy = index;
    added->filter = turned ? turned->filter : proxy_filter(proxy, body, role);
    added->bounce = body->bounce, added->gravity = gravity, added->tuning = body_tuning(body);
    added->figure = figure, added->transform = figure->transform, added->body = body;
    added->carry = (Vector){0, 0};
    bool sensor = body->sensor, one_way = body->one_way,
         soft = set->is_soft.count && set->is_soft.items[index];
    uint8_t former_sides = proxy->sides;
    /* Terrain first, then in the order of Role; within a role, one that a script moved is freer. */
    added->mobility =
        kind == SHAPE_TERRAIN && (!turned || role == ROLE_STATIC) ? 0 : 1 + 2 * role + proxy->was_moved;
    added->role = role, added->kind = kind, added->sensor = sensor, added->one_way = one_way;
    added->needs_query = added->crowded = added->has_rider = false;
    added->soft = soft, added->turned = turned;
    added->is_solved = added->is_guest = added->is_pushed = false;
    added->sides = 0, added->former_sides = former_sides;
    if (role == ROLE_CLASSIC) body->fall = proxy->speed;
}
