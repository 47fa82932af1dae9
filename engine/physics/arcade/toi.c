/* Moves the actors through the step, one impact after another. Every impact is foreseen by a sweep and dealt
 * with at its own moment, so nothing is passed at any speed. */
#include "physics/solver.h"

#include <float.h>

enum { BATCH = 64 };

/* Times are never negative, so their bits ascend with them. Of two at one time, the first foreseen is first.
 */
static inline bool is_sooner(Keyed a, Keyed b) {
    return a.key < b.key + (a.item < b.item);
}

static Impact *schedule(World *world, double time) {
    Keyed entry = {.item = (uint32_t)world->impacts.count};
    memcpy(&entry.key, &time, sizeof time);
    array_push(&world->agenda);
    Keyed *heap = world->agenda.items;
    size_t place = world->agenda.count - 1;
    for (; place > 0 && is_sooner(entry, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
    return array_push(&world->impacts);
}

static inline Keyed take_soonest(World *world) {
    Keyed *heap = world->agenda.items, soonest = heap[0];
    size_t count = --world->agenda.count, place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += is_sooner(heap[child + 1], heap[child]);
        if (!is_sooner(heap[child], heap[count])) break;
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return soonest;
}

/* Whether the classic stage deals with the pair, it is two static solids, or it is too deep in a crowd. */
static inline bool is_left_out(const Actor *a, const Actor *b) {
    if (a->role == ROLE_CLASSIC) return b->role != ROLE_KINEMATIC || !only_sense(a, b);
    if (a->role == ROLE_STATIC && b->role == ROLE_STATIC) return !a->sensor && !b->sensor;
    return a->crowded && b->crowded && (b->role > ROLE_KINEMATIC || only_sense(a, b));
}

/* Whether two balls never come near. */
static inline bool pass_clear(const World *world, const Actor *a, const Actor *b, double now) {
    Vector apart = plus(minus(actor_position(a, now), actor_position(b, now)), ball_offset(a, b));
    Vector travel = times(minus(a->motion, b->motion), world->seconds - now);
    double share = -dot(apart, travel) / (dot(travel, travel) + DBL_MIN);
    Vector nearest =
        along(apart, travel, lesser_each(greater_each((Vector){share, 0}, (Vector){0, 0}), (Vector){1, 1}).x);
    return dot(nearest, nearest) > ball_reach(a, b) * ball_reach(a, b);
}

/* Schedules the next impact of an ordered pair, should both keep their motion. */
static void foresee(World *world, const Actor *a, const Actor *b, double now) {
    if (is_left_out(a, b)) return;
    Pair pair = {actor_index(world, a), actor_index(world, b)};
    Vector travel = times(minus(a->motion, b->motion), world->seconds - now);
    Vector offset = minus(actor_position(a, now), actor_position(b, now));

    if (are_near(a, b, plus(offset, travel))) *array_push(&world->closing_pairs) = pair;
    if (is_zero(travel) && !only_sense(a, b)) return;
    Shape shape = shape_facing(a, b, now), other = shape_beside(world, a, b, now);
    Hit hit;
    if (only_sense(a, b)) {
        shape = shape_core(shape);
        other.one_way = false;
        if (collider_meets(&shape, &other, &hit.normal)) {
            note_touch(world, a, b, hit.normal, now, false);
            return;
        }
    }
    if (is_zero(travel) || !collider_sweep(&shape, &other, travel, &hit)) return;
    double wait = hit.share * (world->seconds - now);
    hit.face += (hit.normal.x == 0 ? b->motion.y : b->motion.x) * wait;
    double time = lesser(now + wait, world->seconds);
    *schedule(world, time) = (Impact){time, hit, pair.a, pair.b, a->stamp, b->stamp};
}

/* One search of the tree serves both actors of an impact, when they meet the same layers. */
typedef struct Outlook {
    World *world;
    Actor *actors[2]; /* The second may be NULL. */
    Box paths[2];
} Outlook;

static bool foresee_with(void *context, Actor *other) {
    const Outlook *outlook = context;
    World *world = outlook->world;
    other->strayed |= other->role == ROLE_CLASSIC;
    for (int i = 0; i < 2 && outlook->actors[i] && outlook->actors[i] != other; i++) {
        Actor *a = outlook->actors[i], *b = other;
        double now = a->time;
        if (outlook->actors[1] && !box_touches(outlook->paths[i], path_from(world, other, now))) continue;
        if (are_balls(a, b) && pass_clear(world, a, b, now)) continue;
        order_pair(&a, &b);
        foresee(world, a, b, now);
    }
    return true;
}

static void look_ahead(World *world, Actor *actor, Actor *partner) {
    Outlook outlook = {world, {actor, partner}, {box_grown(path_from(world, actor, actor->time), SLOP)}};
    Box area = outlook.paths[0];
    if (partner) {
        Box path = outlook.paths[1] = box_grown(path_from(world, partner, partner->time), SLOP);
        area = box_including(box_including(area, (Vector){path.left, path.top}),
                             (Vector){path.right, path.bottom});
    }
    uint32_t roles = !actor->crowded            ? TREE_ANY
                     : only_sense(actor, actor) ? TREE_STATIC
                                                : TREE_STATIC | TREE_ANCHORED;
    if (visit_neighbours(world, actor, area, roles, foresee_with, &outlook)) return;
    halt(actor);
    if (partner) halt(partner);
}

static bool can_look_together(const World *world, const Actor *a, const Actor *b) {
    return !world->is_crowded && a->filter.layer == b->filter.layer && a->filter.mask == b->filter.mask;
}

static bool note_turn(World *world, Actor *actor, Vector former_motion) {
    if (is_zero(minus(actor->motion, former_motion))) return false;
    actor->stamp++;
    register_path(world, actor);
    return true;
}

static void collide(World *world, Actor *a, Actor *b, const Impact *impact) {
    Vector motion_a = a->motion, motion_b = b->motion;
    respond_to_impact(world, a, b, impact);
    bool a_turned = note_turn(world, a, motion_a), b_turned = note_turn(world, b, motion_b);
    if (b->role == ROLE_STATIC && !a_turned && !is_spent(a)) a_turned = ++a->stamp;
    bool together = a_turned && b_turned && can_look_together(world, a, b);
    if (a_turned) look_ahead(world, a, together ? b : NULL);
    if (b_turned && !together) look_ahead(world, b, NULL);
}

/* Sifts a batch of the broad phase's pairs first: half of those of balls miss, which no branch could predict.
 */
__attribute__((always_inline)) static inline void foresee_listed(World *world, size_t first) {
    const Actor *actors = world->actors.items;
    Pair kept[BATCH];
    size_t count = 0;
    for (size_t i = first; i < first + BATCH && i < world->pairs.count; i++) {
        const Actor *a = &actors[world->pairs.items[i].a], *b = &actors[world->pairs.items[i].b];
        if (a->strayed || b->strayed || is_left_out(a, b)) continue;
        kept[count] = world->pairs.items[i];
        count += are_balls(a, b) ? !pass_clear(world, a, b, 0) : 1;
    }
    for (size_t i = 0; i < count; i++) foresee(world, &actors[kept[i].a], &actors[kept[i].b], 0);
}

static void take_off(World *world) {
    world->impacts.count = world->closing_pairs.count = 0;
    world->work_before_flight = world->work;
    FOR_EACH_ACTOR (actor, world) {
        if (actor->role != ROLE_DYNAMIC || is_zero(minus(actor->motion, actor->velocity))) continue;
        actor->motion = actor->velocity;
        if (!is_zero(actor->motion)) actor->strayed |= register_path(world, actor);
    }
    for (size_t first = 0; first < world->pairs.count; first += BATCH) foresee_listed(world, first);
    FOR_EACH_ACTOR (actor, world)
        if (actor->strayed && actor->role != ROLE_CLASSIC) look_ahead(world, actor, NULL);
}

static void happen(World *world, Keyed entry) {
    Impact impact = world->impacts.items[entry.item];
    Actor *a = &world->actors.items[impact.a], *b = &world->actors.items[impact.b];
    if (a->stamp != impact.stamp_a || b->stamp != impact.stamp_b) return;
    note_touch(world, a, b, impact.hit.normal, impact.time, false);
    if (!only_sense(a, b)) collide(world, a, b, &impact);
}

/* Asks for what these impacts will read. Each pass follows one more link, while the others are on their way.
 */
FETCHER void fetch_impacts(const World *world, const Keyed *entries, size_t count) {
    const Tree *tree = &world->tree;
    uint32_t items[2 * BATCH];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Impact *impact = &world->impacts.items[entries[i].item];
        fetch_whole_actor(&world->actors.items[impact->a]);
        fetch_whole_actor(&world->actors.items[impact->b]);
    }
    for (size_t i = 0; i < count; i++) {
        const Impact *impact = &world->impacts.items[entries[i].item];
        const Actor *a = &world->actors.items[impact->a], *b = &world->actors.items[impact->b];
        if (a->stamp != impact->stamp_a || b->stamp != impact->stamp_b || b->slot == NONE) continue;
        items[kept++] = a->slot;
        items[kept++] = b->slot;
    }
    for (size_t i = 0; i < kept; i++) {
        __builtin_prefetch(&world->slots.items[items[i]].actor);
        uint32_t place = items[i] = tree->place_of.items[items[i]];
        fetch_bytes(&tree->nodes.items[place / TREE_WIDTH], sizeof(TreeNode));
        __builtin_prefetch(&tree->item_at.items[place]);
    }
    /* Those stored on either side of a pair are the likeliest to be met next. */
    for (size_t i = 0; i < kept; i++) {
        size_t beside = items[i] + (items[i] > items[i ^ 1] ? 1 : (size_t)-1);
        if (beside >= tree->item_at.count) continue;
        const Slot *slot = &world->slots.items[tree->item_at.items[beside]];
        fetch_bytes(&world->actors.items[slot->actor], offsetof(Actor, carry));
    }
}

/* Impacts come in order of time, so from all over memory. Here they leave the agenda a batch at a time, to be
 * fetched together. The order stays the same: any that is foreseen meanwhile still takes its turn. */
__attribute__((noinline)) static void fly_in_batches(World *world) {
    while (world->agenda.count > 0) {
        Keyed batch[BATCH];
        size_t count = 0;
        for (; count < BATCH && world->agenda.count > 0; count++) {
            batch[count] = take_soonest(world);
            fetch_bytes(&world->impacts.items[batch[count].item], sizeof(Impact));
        }
        fetch_impacts(world, batch, count);
        for (size_t i = 0; i < count;) {
            bool is_overtaken = world->agenda.count > 0 && is_sooner(world->agenda.items[0], batch[i]);
            happen(world, is_overtaken ? take_soonest(world) : batch[i++]);
        }
    }
}

void fly(World *world) {
    take_off(world);
    if (outgrows_cache(world)) fly_in_batches(world);
    while (world->agenda.count > 0) happen(world, take_soonest(world));
}
