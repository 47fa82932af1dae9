#include "physics/collision/solver_set.h"

/* Farther than any body gets. */
#define FAR 1e30

/* The set's first body is the floor. Its role and kind are left 0, which mean a static box. */
void solver_set_begin_step(SolverSet *set) {
    const Scene *scene = set->proxies->scene;
    set->seconds = scene_step_seconds(scene);
    set->gravity = scene->settings->gravity * GRAVITY_UNIT;
    set->floor = floor_height(scene->settings);
    set->has_terrain = set->has_friction = set->has_moving_kinematic = false;
    set->has_classic = set->has_dynamic = set->has_dead_ball = set->has_parts = false;
    storage_clear(set->storage, &set->turned);
    storage_clear(set->storage, &set->turned_index);
    storage_clear(set->storage, &set->bodies);
    array_reserve(&set->bodies, set->proxies->list.count + 1);
    Vector top = {0, lesser(set->floor, FAR)};
    *array_push(&set->bodies) =
        (SolverBody){top, {-FAR, 0, FAR, FAR}, .proxy = NONE, .tuning = &default_body_tuning};
}

INLINED SolverBody *add_body(SolverSet *set, uint32_t index, const TurnedBody *turned, Role role) {
    Proxy *proxy = &set->proxies->list.items[index];
    ShapeKind kind = turned ? SHAPE_TERRAIN : collider_kind(proxy->figure);
    SolverBody *added = solver_set_admit(set, proxy, kind, role);
    solver_set_fill(set, index, turned, kind, role);
    return added;
}

__attribute__((nonnull)) void solver_set_add_turned(SolverSet *set, const TurnedBody *turned) {
    add_body(set, turned->proxy, turned, body_role(set->proxies->list.items[turned->root].figure->body));
}

SolverBody *solver_set_add(SolverSet *set, uint32_t index) {
    const Figure *figure = set->proxies->list.items[index].figure;
    if (figure->body->tuning && is_turned(figure)) {
        solver_set_add_turned(set, turned_body(set, index));
        return solver_body(set, (uint32_t)set->bodies.count - 1);
    }
    Role role = body_role(figure->body);
    return role == ROLE_DYNAMIC ? add_body(set, index, NULL, ROLE_DYNAMIC) : add_body(set, index, NULL, role);
}

/* Nothing stops a kinematic body, so it is in its place already. */
void solver_set_store(SolverSet *set, const SolverBody *body) {
    body->body->sides = body->sides;
    if (body->role != ROLE_KINEMATIC) {
        move_to(body->transform, body->position);
    } else if (body->has_rider) {
        uint32_t root = body->turned ? turned_body(set, body->proxy)->root : body->proxy;
        *array_push(&set->proxies->platforms) =
            (Platform){root, figure_position(set->proxies->list.items[root].figure)};
    }
}
