#include "physics/collision/solver_set.h"

#include "physics/common/motion.h"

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
    storage_clear(set->storage, &set->is_soft);
    storage_clear(set->storage, &set->bodies);
    array_reserve(&set->bodies, set->proxies->list.count + 1);
    Vector top = {0, lesser(set->floor, FAR)};
    *array_push(&set->bodies) =
        (SolverBody){top, {-FAR, 0, FAR, FAR}, .proxy = NONE, .tuning = &default_body_tuning};
}

/* The velocity at the middle of the step, which is the one that a body moves by. */
INLINED Vector starting_motion(const SolverSet *set, const Proxy *proxy, const Body *body, Role role,
                               double gravity) {
    if (role == ROLE_KINEMATIC) return (Vector){body->vx, body->vy};
    if (role != ROLE_DYNAMIC) return (Vector){0, 0};
    Vector velocity = {body->vx, half_kick(proxy->speed, gravity, set->seconds)};
    return body->tuning && body->tuning->max_speed > 0 ? speed_limited(velocity, body->tuning) : velocity;
}

/* `integrate` has already moved the body in the scene, as if it would meet nothing. A solver starts from
 * before that move, so the position and the vertical speed are read from the proxy, which saved them. */
INLINED SolverBody *add_body(SolverSet *restrict set, uint32_t index, const TurnedBody *turned, Role role) {
    Proxy *proxy = &set->proxies->list.items[index];
    Figure *figure = proxy->figure;
    Body *body = figure->body;
    ShapeKind kind = turned ? SHAPE_TERRAIN : collider_kind(figure);
    Box extent = turned ? box_moved(placed_bounds(&turned->placed), opposite(proxy->position))
                        : collider_extent(figure);
    double gravity = role == ROLE_DYNAMIC ? set->gravity * body->gravity_scale : 0;
    Vector motion = starting_motion(set, proxy, body, role, gravity);
    uint32_t id = proxy->solver_body = (uint32_t)set->bodies.count++;
    SolverBody *added = &set->bodies.items[id];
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
    set->has_classic |= role == ROLE_CLASSIC;
    set->has_dynamic |= role == ROLE_DYNAMIC;
    set->has_dead_ball |= role == ROLE_DYNAMIC && kind == SHAPE_CIRCLE && added->bounce < 1;
    set->has_terrain |= kind == SHAPE_TERRAIN;
    set->has_friction |= added->tuning->friction > 0;
    set->has_moving_kinematic |= role == ROLE_KINEMATIC && !is_zero(motion);
    return added;
}

/* The commonest role gets a copy of the code, without the others' branches. */
__attribute__((nonnull)) void solver_set_add_turned(SolverSet *set, const TurnedBody *turned) {
    Role role = body_role(set->proxies->list.items[turned->root].figure->body);
    if (role == ROLE_DYNAMIC)
        add_body(set, turned->proxy, turned, ROLE_DYNAMIC);
    else
        add_body(set, turned->proxy, turned, role);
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
