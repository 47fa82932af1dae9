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
    set->has_classic = set->has_dynamic = set->has_dead_ball = false;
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
static Vector starting_motion(const SolverSet *set, const SolverBody *added, const Body *body) {
    if (added->role == ROLE_KINEMATIC) return (Vector){body->vx, body->vy};
    if (added->role != ROLE_DYNAMIC) return (Vector){0, 0};
    Vector velocity = {body->vx, half_kick(proxy_of(set, added)->speed, added->gravity, set->seconds)};
    return body->tuning ? speed_limited(velocity, body->tuning) : velocity;
}

/* `integrate` has already moved the body in the scene, as if it would meet nothing. A solver starts from
 * before that move, so the position and the vertical speed are read from the proxy, which saved them. */
SolverBody *solver_set_add(SolverSet *set, uint32_t index) {
    Proxy *proxy = &set->proxies->list.items[index];
    Figure *figure = proxy->figure;
    Body *body = figure->body;
    SolverBody *added = &set->bodies.items[set->bodies.count];
    ShapeKind kind = added->kind = collider_kind(figure);
    const TurnedBody *turned = kind == SHAPE_TERRAIN && is_turned(figure) ? turned_body(set, index) : NULL;
    Role role = added->role = body_role(turned ? set->proxies->list.items[turned->root].figure->body : body);
    added->id = proxy->solver_body = (uint32_t)set->bodies.count++;
    added->proxy = index;
    added->position = proxy->position;
    added->extent = turned ? box_moved(placed_bounds(&turned->placed), opposite(proxy->position))
                           : collider_extent(figure);
    added->turned = turned;
    added->soft = set->is_soft.count && set->is_soft.items[index];
    added->time = 0;
    added->sensor = body->sensor;
    added->one_way = body->one_way;
    /* Terrain first, then in the order of Role; within a role, one that a script moved is freer. */
    added->mobility =
        kind == SHAPE_TERRAIN && (!turned || role == ROLE_STATIC) ? 0 : 1 + 2 * role + proxy->was_moved;
    added->sides = added->needs_query = added->crowded = added->has_rider = false;
    added->is_solved = added->is_guest = added->is_pushed = false;
    added->former_sides = proxy->sides;
    added->filter = turned && turned->placed.is_empty ? (Filter){0, 0, 0} : proxy_filter(proxy, body, role);
    added->bounce = body->bounce;
    added->gravity = role == ROLE_DYNAMIC ? set->gravity * body->gravity_scale : 0;
    added->tuning = body_tuning(body);
    added->figure = figure;
    added->transform = figure->transform;
    added->body = body;
    added->carry = (Vector){0, 0};
    added->motion = starting_motion(set, added, body);
    if (role == ROLE_CLASSIC) body->fall = proxy->speed;
    set->has_classic |= role == ROLE_CLASSIC;
    set->has_dynamic |= role == ROLE_DYNAMIC;
    set->has_dead_ball |= role == ROLE_DYNAMIC && kind == SHAPE_CIRCLE && body->bounce < 1;
    set->has_terrain |= kind == SHAPE_TERRAIN;
    set->has_friction |= body->tuning && body->tuning->friction > 0;
    set->has_moving_kinematic |= role == ROLE_KINEMATIC && !is_zero(added->motion);
    return added;
}

/* Nothing stops a kinematic body, so it is in its place already. */
void solver_set_store(SolverSet *set, const SolverBody *body) {
    body->body->sides = body->sides;
    if (body->role != ROLE_KINEMATIC)
        move_to(body->transform, body->position);
    else if (body->has_rider)
        *array_push(&set->proxies->platforms) = (Platform){body->proxy, figure_position(body->figure)};
}
