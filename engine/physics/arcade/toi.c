#include "physics/arcade/toi.h"

#include <float.h>

/* How many bodies the stage's queries may visit, before each body stops at its next impact. */
enum { WORK_PER_BODY = 128, SPARE_WORK = 1000000 };

enum { BATCH = 64 };

/* Times are never negative, so their bits ascend with them. Ties go by order of prediction. */
static inline bool is_sooner(Keyed a, Keyed b) {
    return a.key < b.key + (a.item < b.item);
}

static void queue_push(Toi *toi, Impact impact) {
    Keyed entry = {.item = (uint32_t)toi->impacts.count};
    memcpy(&entry.key, &impact.time, sizeof entry.key);
    *array_push(&toi->impacts) = impact;
    array_push(&toi->queue);
    Keyed *heap = toi->queue.items;
    size_t place = toi->queue.count - 1;
    for (; place > 0 && is_sooner(entry, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

static inline Keyed queue_pop(Toi *toi) {
    Keyed *heap = toi->queue.items, soonest = heap[0];
    size_t count = --toi->queue.count, place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += is_sooner(heap[child + 1], heap[child]);
        if (!is_sooner(heap[child], heap[count])) break;
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return soonest;
}

/* Whether another solver deals with the pair, it is two static solids, or it is too deep in a crowd. */
static inline bool is_left_out(const SolverBody *a, const SolverBody *b) {
    bool has_rigid = a->turned | a->is_solved | b->turned | b->is_solved;
    if (has_rigid && is_sensor_pair(a, b)) return true;
    if (a->role == ROLE_CLASSIC) return b->role != ROLE_KINEMATIC || !is_sensor_pair(a, b);
    if (a->role == ROLE_STATIC && b->role == ROLE_STATIC) return !a->sensor && !b->sensor;
    return a->crowded && b->crowded && (b->role > ROLE_KINEMATIC || is_sensor_pair(a, b));
}

/* False for two circles that stay apart even at their closest approach. It spares half of them a sweep. */
static inline bool may_meet(const SolverBody *a, const SolverBody *b, double now, double seconds) {
    if (!are_circles(a, b)) return true;
    Vector apart = centres_apart(a, b, minus(position_at(a, now), position_at(b, now)));
    Vector travel = times(minus(a->motion, b->motion), seconds - now);
    Vector fraction = {-dot(apart, travel) / (dot(travel, travel) + DBL_MIN), 0};
    fraction = lesser_each(greater_each(fraction, (Vector){0, 0}), (Vector){1, 1});
    return circles_are_near(a, b, along(apart, travel, fraction.x));
}

/* Queues the next impact of an ordered pair, should both keep their motion. */
static void predict(Toi *toi, Pair pair, double now) {
    const SolverSet *set = toi->bodies->set;
    const SolverBody *a = solver_body(set, pair.a), *b = solver_body(set, pair.b);
    if (is_left_out(a, b)) return;
    Vector travel = times(minus(a->motion, b->motion), set->seconds - now);
    Vector offset = minus(position_at(a, now), position_at(b, now));
    if (are_near(a, b, plus(offset, travel))) *array_push(&toi->near_at_end) = pair;
    if (is_zero(travel) && !is_sensor_pair(a, b)) return;
    Shape shape = shape_facing(a, b, now), other = shape_near(toi->narrow, a, b, now);
    Hit hit;
    if (is_sensor_pair(a, b)) {
        shape = shape_for_sensing(shape);
        other.one_way = false;
        if (collider_overlaps(&shape, &other, &hit.normal)) {
            contact_log_add(toi->log, a, b, hit.normal, now, RECORD_TOUCHED);
            return;
        }
    }
    if (is_zero(travel) || !collider_sweep(&shape, &other, travel, &hit) || is_settled(a, b, hit.normal))
        return;
    double wait = hit.fraction * (set->seconds - now);
    hit.face += (hit.normal.x == 0 ? b->motion.y : b->motion.x) * wait;
    const ArcadeBody *first = arcade_body(toi->bodies, pair.a), *second = arcade_body(toi->bodies, pair.b);
    queue_push(toi, (Impact){lesser(now + wait, set->seconds), hit, pair, first->version, second->version});
}

/* One query of the broad phase serves both bodies of an impact, when they meet the same layers. */
typedef struct PathQuery {
    Toi *toi;
    const SolverSet *set;
    const SolverBody *bodies[2]; /* The second may be NULL. */
    Box paths[2];
} PathQuery;

static bool predict_with(void *context, SolverBody *other) {
    const PathQuery *query = context;
    other->needs_query |= other->role == ROLE_CLASSIC;
    for (int i = 0; i < 2 && query->bodies[i] && query->bodies[i] != other; i++) {
        const SolverBody *body = query->bodies[i];
        double now = body->time;
        if (query->bodies[1] && !box_touches(query->paths[i], swept_box(query->set, other, now))) continue;
        if (may_meet(body, other, now, query->set->seconds))
            predict(query->toi, ordered_pair(body, other), now);
    }
    return true;
}

/* Stops a dynamic body for the rest of the step. */
static void freeze(ArcadeBody *body) {
    if (body->base->role != ROLE_DYNAMIC) return;
    body->base->motion = (Vector){0, 0};
    body->cost = COST_EXHAUSTED;
    body->frozen = true;
    body->version++;
}

/* Predicts the impacts along the rest of a body's sweep, and of its partner's unless that is NULL. */
static void predict_along_path(Toi *toi, const SolverBody *body, const SolverBody *partner) {
    const SolverSet *set = toi->bodies->set;
    PathQuery query = {toi, set, {body, partner}, {box_grown(swept_box(set, body, body->time), SLOP)}};
    if (partner) query.paths[1] = box_grown(swept_box(set, partner, partner->time), SLOP);
    Box area = partner ? box_union(query.paths[0], query.paths[1]) : query.paths[0];
    uint32_t roles = TREE_ANY;
    if (body->crowded) roles = is_sensor_pair(body, body) ? TREE_STATIC : TREE_STATIC | TREE_IMMOVABLE;
    if (broad_phase_query(toi->broad, body, area, roles, predict_with, &query)) return;
    freeze(arcade_body(toi->bodies, body->id));
    if (partner) freeze(arcade_body(toi->bodies, partner->id));
}

/* Returns whether the body's motion has changed, and if so voids its predictions and moves its leaf. */
static bool note_motion(Toi *toi, ArcadeBody *body, Vector former_motion) {
    if (is_zero(minus(body->base->motion, former_motion))) return false;
    body->version++;
    broad_phase_move(toi->broad, body->base);
    return true;
}

/* Resolves an impact that is still valid, and predicts anew for the bodies that it turns. */
static void run_impact(Toi *toi, Impact impact) {
    ArcadeBody *first = &toi->bodies->list.items[impact.pair.a];
    ArcadeBody *second = &toi->bodies->list.items[impact.pair.b];
    if (first->version != impact.version_a || second->version != impact.version_b) return;
    const SolverBody *a = first->base, *b = second->base;
    ContactRecord *record = contact_log_add(toi->log, a, b, impact.hit.normal, impact.time, RECORD_TOUCHED);
    if (is_sensor_pair(a, b)) return;
    Vector motion_a = a->motion, motion_b = b->motion, velocity_a = first->velocity,
           velocity_b = second->velocity;
    impact_resolve(&impact, first, second, toi->bodies->set->seconds, toi->broad->work > toi->work_limit);
    record->impulse =
        (float)greater(mass_of(first) * dot(minus(first->velocity, velocity_a), impact.hit.normal),
                       mass_of(second) * dot(minus(velocity_b, second->velocity), impact.hit.normal));
    bool a_turned = note_motion(toi, first, motion_a), b_turned = note_motion(toi, second, motion_b);
    /* A sweep finds only the first piece of terrain, so even a body that did not turn must look again. */
    if (b->role == ROLE_STATIC && !a_turned && first->cost != COST_EXHAUSTED) a_turned = ++first->version;
    bool together = a_turned && b_turned && !toi->broad->is_crowded && same_layers(a->filter, b->filter);
    if (a_turned) predict_along_path(toi, a, together ? b : NULL);
    if (b_turned && !together) predict_along_path(toi, b, NULL);
}

/* Predicts for a batch of the broad phase's pairs. Those that may meet are listed first, without a branch,
 * since which they are is unpredictable. */
INLINED void predict_pairs(Toi *toi, const Pair *pairs, size_t count) {
    const SolverSet *set = toi->bodies->set;
    Pair kept[BATCH];
    size_t kept_count = 0;
    for (size_t i = 0; i < count && i < BATCH; i++) {
        const SolverBody *a = solver_body(set, pairs[i].a), *b = solver_body(set, pairs[i].b);
        if (a->needs_query || b->needs_query || is_left_out(a, b)) continue;
        kept[kept_count] = pairs[i];
        kept_count += may_meet(a, b, 0, set->seconds);
    }
    for (size_t i = 0; i < kept_count; i++) predict(toi, kept[i], 0);
}

/* Starts each body off at the velocity that the earlier stages gave it, and predicts its first impacts. */
static void predict_all(Toi *toi, const SolverSet *set, const Pairs *pairs) {
    FOR_EACH_ITEM (const ArcadeBody, body, toi->bodies->list) {
        SolverBody *base = body->base;
        if (base->role != ROLE_DYNAMIC || is_zero(minus(base->motion, body->velocity))) continue;
        base->motion = body->velocity;
        if (!is_zero(base->motion)) base->needs_query |= broad_phase_move(toi->broad, base);
    }
    for (size_t i = 0; i < pairs->count; i += BATCH) predict_pairs(toi, pairs->items + i, pairs->count - i);
    FOR_EACH_BODY (body, set)
        if (body->needs_query && body->role != ROLE_CLASSIC) predict_along_path(toi, body, NULL);
}

/* Impacts come in order of time, so from all over memory, and a large world would wait for each. This fetches
 * three ahead: the leaf of a body in the impact about to run, a body in the next, and an impact that may
 * follow. */
INLINED void prefetch_impacts(const Toi *toi, uint32_t id, uint32_t next_id, Keyed later) {
    const SolverSet *set = toi->bodies->set;
    prefetch_bytes(&toi->impacts.items[later.item], sizeof(Impact));
    prefetch_bytes(solver_body(set, next_id), offsetof(SolverBody, transform));
    prefetch_bytes(&toi->bodies->list.items[next_id], offsetof(ArcadeBody, constraints));
    if (id == FLOOR_ID) return;
    const Tree *tree = &toi->broad->tree;
    uint32_t place = tree->place_of.items[solver_body(set, id)->proxy];
    prefetch_bytes(&tree->nodes.items[place / TREE_WIDTH], sizeof(TreeNode));
    __builtin_prefetch(&tree->item_at.items[place]);
    __builtin_prefetch(proxy_of(set, solver_body(set, id)));
}

void toi_solve(Toi *toi) {
    const SolverSet *set = toi->bodies->set;
    storage_clear(set->storage, &toi->near_at_end);
    storage_clear(set->storage, &toi->impacts);
    storage_clear(set->storage, &toi->queue);
    toi->work_limit = toi->broad->work + WORK_PER_BODY * set->proxies->list.count + SPARE_WORK;
    predict_all(toi, set, &toi->broad->pairs);
    while (toi->queue.count > 0) {
        Impact impact = toi->impacts.items[queue_pop(toi).item];
        if (toi->queue.count >= 3) {
            Pair next = toi->impacts.items[toi->queue.items[0].item].pair;
            prefetch_impacts(toi, impact.pair.a, next.a, toi->queue.items[1]);
            prefetch_impacts(toi, impact.pair.b, next.b, toi->queue.items[2]);
        }
        run_impact(toi, impact);
    }
}
