#include "physics/classic/classic.h"

#include "physics/classic/landing.h"
#include "physics/collision/shape_cast.h"
#include "physics/common/motion.h"

/* One body's step. */
typedef struct Fall {
    ClassicSolver *solver;
    SolverSet *set;
    SolverBody *body;
    Landing landing;
    SolverBody *solid; /* What it lands on, or NULL. */
    Vector shift;      /* That kinematic bodies ask of it. */
    bool meets_sensor;
} Fall;

/* Half the neighbours in a stack are classic solids above, which cannot affect a body that falls. */
static inline bool is_left_behind(const SolverSet *set, const SolverBody *body, const SolverBody *other) {
    return other->role == ROLE_CLASSIC && !other->sensor && !body->sensor && proxy_of(set, body)->speed > 0 &&
           other->position.y + other->extent.bottom <= body->position.y + body->extent.top;
}

static inline void add_neighbour(ClassicSolver *solver, const SolverSet *set, uint32_t id, uint32_t other) {
    const SolverBody *body = solver_body(set, id);
    if (body->role != ROLE_CLASSIC || is_left_behind(set, body, solver_body(set, other))) return;
    *array_push(&solver->neighbours) = (Neighbour){other, solver->first_neighbour.items[id]};
    solver->first_neighbour.items[id] = (uint32_t)solver->neighbours.count;
}

/* False if the broad phase refused the query, and so the body must stay. */
static inline bool visit_nearby(Fall *fall, Box area, BodyVisitor *visit) {
    const SolverBody *body = fall->body;
    const Neighbour *neighbours = fall->solver->neighbours.items;
    if (!body->needs_query || body->crowded)
        for (uint32_t at = fall->solver->first_neighbour.items[body->id]; at; at = neighbours[at - 1].next)
            visit(fall, solver_body(fall->set, neighbours[at - 1].id));
    uint32_t roles = body->crowded ? TREE_STATIC | TREE_IMMOVABLE : TREE_ANY;
    return !body->needs_query ||
           broad_phase_query(fall->solver->broad, body, box_grown(area, SLOP), roles, visit, fall);
}

/* Where a body was as the step began. */
static Vector starting_position(const SolverSet *set, const SolverBody *body) {
    return body->role == ROLE_KINEMATIC ? body->position : proxy_of(set, body)->position;
}

static bool consider_mover(void *context, SolverBody *other) {
    Fall *fall = context;
    if (other->role == ROLE_STATIC || is_sensor_pair(fall->body, other)) return true;
    double seconds = fall->set->seconds;
    Vector carry = times(other->role == ROLE_KINEMATIC ? other->motion : other->carry, seconds);
    Vector start = starting_position(fall->set, other);
    Shape shape = shape_facing(fall->body, other, 0);
    Shape solid = collider_shape(other->figure, other->kind, other->one_way, other->extent, start);
    Hit hit;
    if (collider_sweep(&shape, &solid, (Vector){0, SLOP}, &hit) && hit.normal.y < 0) {
        if (is_zero(fall->shift)) fall->shift = carry;
    } else if (other->role == ROLE_KINEMATIC && collider_sweep(&shape, &solid, opposite(carry), &hit) &&
               hit.normal.y == 0) {
        fall->shift.x = carry.x * (1 - hit.fraction);
        contact_log_add(fall->solver->log, fall->body, other, hit.normal, seconds, RECORD_TOUCHING);
    }
    return true;
}

/* Lets kinematic bodies carry and push it sideways. Returns how far its platform has gone down. */
static double follow_movers(Fall *fall) {
    SolverBody *body = fall->body;
    fall->shift = (Vector){0, 0};
    visit_nearby(fall, box_at(body, 0), consider_mover);
    double start = body->position.x, seconds = fall->set->seconds;
    move_until_blocked(fall->solver->broad, body, (Vector){fall->shift.x, 0}, seconds, ROLE_STATIC);
    body->carry = times((Vector){body->position.x - start, fall->shift.y}, 1 / seconds);
    body->needs_query |= !is_zero(fall->shift);
    return greater(fall->shift.y, 0);
}

static inline bool consider_solid(void *context, SolverBody *other) {
    Fall *fall = context;
    if (!other->figure) return true;
    if (other->sensor || fall->body->sensor) return fall->meets_sensor = true;
    Vector position = position_at(other, fall->set->seconds);
    Shape shape = collider_shape(other->figure, other->kind, other->one_way, other->extent, position);
    double rise = starting_position(fall->set, other).y - position.y;
    landing_consider(&fall->landing, other->figure, &shape, other->role, rise);
    if (fall->landing.solid == other->figure) fall->solid = other;
    return true;
}

/* Logs an overlap on the way down, and one that holds at the end. */
static bool sense(void *context, SolverBody *other) {
    const Fall *fall = context;
    const SolverBody *body = fall->body;
    if (!other->sensor && !body->sensor) return true;
    double seconds = fall->set->seconds;
    Vector back = minus(starting_position(fall->set, body), body->position);
    Shape end = shape_for_sensing(shape_at(body, 0)), start = shape_moved(end, back);
    Shape shape = shape_at(other, seconds);
    shape.one_way = false;
    Hit hit;
    if (collider_sweep(&start, &shape, opposite(back), &hit))
        contact_log_add(fall->solver->log, body, other, hit.normal, hit.fraction * seconds, RECORD_TOUCHED);
    if (collider_overlaps(&end, &shape, &hit.normal))
        contact_log_add(fall->solver->log, body, other, hit.normal, seconds, RECORD_TOUCHING);
    return true;
}

static void stop_at_solid(const Fall *fall, SolverSet *set, SolverBody *body, SolverBody *solid) {
    bool rising = fall->landing.rising;
    double y = fall->landing.level - (rising ? body->extent.top : body->extent.bottom);
    Vector travel = {0, y - body->position.y};
    if (set->has_moving_kinematic && solid->role != ROLE_STATIC && y < body->position.y - fall->landing.skin)
        move_until_blocked(fall->solver->broad, body, travel, set->seconds, ROLE_STATIC);
    else
        body->position.y = y;
    body->sides = rising ? SIDE_ABOVE : SIDE_BELOW;
    Vector normal = {0, rising ? 1 : -1};
    contact_log_add(fall->solver->log, body, solid, normal, set->seconds, RECORD_TOUCHING);
    if (rising) return;
    solid->needs_query |= landing_transfer_fall(body->figure, solid->figure, set->proxies->scene->settings);
    if (solid->role != ROLE_KINEMATIC || solid->has_rider) return;
    solid->has_rider = true;
    solid->sides |= SIDE_ABOVE;
    solver_set_store(set, solid);
}

static void fall_to_floor(ContactLog *log, const SolverSet *set, SolverBody *body) {
    double *fall = &body->body->fall;
    double resting_y = body->sensor || body->body->ghost ? INFINITY : set->floor - body->extent.bottom;
    bool rests = body->former_sides & SIDE_BELOW && body->position.y == resting_y && *fall > 0;
    if (!rests) {
        body->position.y += *fall;
        *fall = next_fall(*fall, set->proxies->scene->settings);
    }
    if (body->position.y < resting_y) return;
    body->position.y = resting_y;
    body->sides = SIDE_BELOW;
    contact_log_add(log, body, solver_body(set, FLOOR_ID), (Vector){0, -1}, set->seconds, RECORD_TOUCHING);
}

INLINED void step_body(Fall *fall, SolverBody *body) {
    fall->body = body;
    fall->solid = NULL;
    fall->meets_sensor = false;
    double reach = body->body->fall, sinking = fall->set->has_moving_kinematic ? follow_movers(fall) : 0;
    if (reach > 0) reach += sinking;
    landing_begin(&fall->landing, box_moved(body->extent, body->position), reach, fall->set->floor);
    Box area = landing_area(&fall->landing);
    bool has_looked = visit_nearby(fall, area, consider_solid);
    if (fall->solid)
        stop_at_solid(fall, fall->set, body, fall->solid);
    else if (has_looked)
        fall_to_floor(fall->solver->log, fall->set, body);
    if (fall->meets_sensor) visit_nearby(fall, area, sense);
    solver_set_store(fall->set, body);
}

static void list_neighbours(ClassicSolver *solver, const SolverSet *set) {
    storage_clear(set->storage, &solver->neighbours);
    storage_zero(set->storage, &solver->first_neighbour, set->bodies.count);
    FOR_EACH_ITEM (const Pair, pair, solver->broad->pairs) {
        add_neighbour(solver, set, pair->a, pair->b);
        add_neighbour(solver, set, pair->b, pair->a);
    }
}

static void sort_lowest_first(Sorter *order, const SolverSet *set) {
    sorter_clear(order, set->storage);
    FOR_EACH_ITEM (const Proxy, proxy, set->proxies->list)
        if (proxy->solver_body && solver_body(set, proxy->solver_body)->role == ROLE_CLASSIC)
            sorter_add(order, number_key(-proxy->position.y), proxy->solver_body);
    sorter_sort(order);
}

void classic_step(ClassicSolver *solver) {
    SolverSet *set = solver->broad->set;
    if (!set->has_classic) return;
    list_neighbours(solver, set);
    sort_lowest_first(&solver->order, set);
    Fall fall = {.solver = solver, .set = set};
    const Keyed *order = solver->order.entries.items;
    for (size_t i = 0, count = solver->order.entries.count; i < count; i++) {
        if (i + AHEAD < count) prefetch_bytes(solver_body(set, order[i + AHEAD].item), sizeof(SolverBody));
        step_body(&fall, solver_body(set, order[i].item));
    }
    /* A body that a query has added to the set meanwhile is back where it started, and has yet to fall. */
    for (uint32_t id = (uint32_t)solver->first_neighbour.count; id < set->bodies.count; id++) {
        solver_body(set, id)->needs_query = true;
        if (solver_body(set, id)->role == ROLE_CLASSIC) step_body(&fall, solver_body(set, id));
    }
}
