/* The end of the arcade actors' step: what they touch, the velocity that they keep, and writing them back. */
#include "physics/common/motion.h"

/* How far the steepest ground drops for each pixel across. */
#define STEEPEST 1.8

typedef struct Arrival {
    World *world;
    Actor *a, *b;
    Shape shape;
} Arrival;

static void touch(World *world, Actor *a, Actor *b, Vector normal) {
    note_touch(world, a, b, normal, world->seconds, true);
    a->sides |= side_of(normal);
    b->carries |= is_ground_for(a, normal);
    if (b->role == ROLE_DYNAMIC || b->role == ROLE_KINEMATIC) b->sides |= side_of(opposite(normal));
}

static void linger(World *world, const Actor *a, const Actor *b, Vector normal) {
    if (a->bounce + b->bounce >= 1) return;
    note_touch(world, a, b, normal, world->seconds, false);
    Touch *note = &world->touches.list.items[world->touches.list.count - 1];
    note->lingers = true;
    note->met = false;
}

/* Actors that are parting no longer touch. Nor do two in flight that have yet to meet. */
static inline void touch_piece(void *context, const Shape *piece) {
    const Arrival *arrival = context;
    Actor *a = arrival->a, *b = arrival->b;
    Gap gap = shape_gap(&arrival->shape, piece);
    double skin = box_skin(arrival->shape.box);
    double parting = dot(minus(a->motion, b->motion), gap.normal) * arrival->world->seconds;
    bool on_curve = is_oblique(gap.normal) && (a->kind == SHAPE_CIRCLE || b->kind == SHAPE_CIRCLE);
    if (on_curve && gap.distance < LINGER && fabs(parting) < LINGER && !piece->one_way)
        linger(arrival->world, a, b, gap.normal);
    if (!is_touch(&arrival->shape, piece, gap, b)) return;
    bool leaning = (a->heaped && b->heaped) || a->brace_count || b->brace_count;
    double allowance = b->role == ROLE_DYNAMIC && is_oblique(gap.normal) && leaning ? SLOP : skin;
    if (gap.distance < -skin || (parting <= allowance && (gap.distance <= skin || leaning)))
        touch(arrival->world, a, b, gap.normal);
}

static void note_final_touches(World *world, Actor *a, Actor *b) {
    Arrival arrival = {world, a, b, shape_facing(a, b, world->seconds)};
    Shape other = shape_beside(world, a, b, world->seconds);
    if (!only_sense(a, b)) {
        a->by_terrain |= b->kind == SHAPE_TERRAIN;
        collider_visit(&other, box_grown(arrival.shape.box, LINGER / 2), touch_piece, &arrival);
        return;
    }
    Shape core = shape_core(arrival.shape);
    Vector normal;
    if (collider_meets(&core, &other, &normal)) note_touch(world, a, b, normal, world->seconds, true);
}

/* An actor that ran along the ground to the end of a slope, or on to one, follows it down instead of
 * hopping. Walking off a level ledge on to level ground is a fall like any other. */
static void follow_ground(World *world, Actor *actor, Brace ground) {
    Vector moved = minus(actor->position, world->slots.items[actor->slot].position);
    double down = copysign(1, actor->gravity);
    double reach = fabs(moved.x) * STEEPEST + greater(0, -moved.y * down) + SLOP;
    Obstacle below = find_obstacle(world, actor, (Vector){0, reach * down}, world->seconds, ROLE_DYNAMIC);
    if (!below.actor || below.actor->role == ROLE_DYNAMIC || !is_ground_for(actor, below.hit.normal)) return;
    Vector normal = below.hit.normal;
    if (ground.normal.x == 0 && (normal.x == 0 || (below.actor->kind != SHAPE_TERRAIN && !actor->by_terrain)))
        return;
    actor->position.y += below.hit.share * reach * down;
    set_flush(actor, &below.hit);
    register_path(world, actor);
    double speed = dot(below.actor->motion, normal);
    actor->velocity.y = (speed - actor->velocity.x * normal.x) / normal.y;
    braces_prune(actor);
    brace_add(actor, (Brace){normal, speed, below.actor->role, true});
    touch(world, actor, below.actor, normal);
}

static void keep_to_the_ground(World *world, Actor *actor) {
    const Brace *ground = braces_ground(actor);
    if (!ground || !ground->direct || actor->sides & side_of(ground->normal) || actor->bounce > 0) return;
    Brace left = *ground;
    if (is_walker(actor) && left.normal.x != 0 && actor->velocity.y * actor->gravity < 0)
        actor->velocity.y = 0;
    if (world->has_terrain) follow_ground(world, actor, left);
}

static void drop_untouched_braces(Actor *actor) {
    for (int i = actor->brace_count - 1; i >= 0; i--)
        if (!(actor->sides & side_of(actor->braces[i].normal)))
            actor->braces[i] = actor->braces[--actor->brace_count];
}

/* The flight is straight, so a bounce in the middle of it meets the wrong share of gravity. */
static Vector repaid(Vector velocity, double energy_owed) {
    double vy_squared = velocity.y * velocity.y + 2 * energy_owed;
    if (vy_squared >= 0) return (Vector){velocity.x, copysign(sqrt(vy_squared), velocity.y)};
    return (Vector){copysign(sqrt(greater(0, velocity.x * velocity.x + vy_squared)), velocity.x), 0};
}

/* A wall that stops a rider must not leave it moving backwards over its platform. */
static double own_vx(const Actor *actor) {
    double vx = actor->velocity.x - actor->carry.x, former = actor->body->vx;
    if (actor->carry.x == 0) return vx;
    if (fabs(vx - former) <= fabs(actor->carry.x) * 1e-14 + fabs(former) * 1e-14) return former;
    if (!(actor->sides & (actor->carry.x > 0 ? SIDE_RIGHT : SIDE_LEFT))) return vx;
    return clamp(former, lesser(vx, actor->velocity.x), greater(vx, actor->velocity.x));
}

static bool is_resting(const Actor *actor) {
    if (!actor->sides || actor->gravity == 0) return false;
    bool leans = actor->support != NONE && actor->sides & (actor->gravity > 0 ? SIDE_BELOW : SIDE_ABOVE);
    return leans || actor->earthed || braces_ground(actor);
}

static double own_vy(const Actor *actor) {
    if (!(actor->sides & SIDE_RESTING)) return actor->velocity.y;
    const Brace *ground = braces_ground(actor);
    bool follows_ground =
        ground && (ground->direct || (ground->normal.x == 0 && ground->role != ROLE_DYNAMIC));
    return follows_ground ? 0 : actor->velocity.y - actor->carry.y;
}

static void store_velocity(const World *world, Actor *actor) {
    drop_untouched_braces(actor);
    bool jammed = actor->earthed && is_tired(actor) && is_zero(minus(actor->motion, actor->tow));
    if (actor->earthed && is_tired(actor)) actor->velocity = actor->motion;
    if (!actor->held && !jammed)
        actor->velocity.y = kicked(actor->velocity.y, actor->gravity, world->seconds);
    if (actor->brace_count > 0)
        braces_apply(actor);
    else if (actor->energy_owed != 0)
        actor->velocity = repaid(actor->velocity, actor->energy_owed);
    uint8_t role = 0;
    bool wedged = jammed || (actor->brace_count > 1 && braces_block(actor, (Vector){0, 1}, &role));
    if (wedged && actor->gravity > 0) actor->sides |= SIDE_BELOW;
    if (is_resting(actor)) actor->sides |= SIDE_RESTING;
    Body *body = actor->body;
    Vector velocity = speed_limited((Vector){own_vx(actor), own_vy(actor)}, actor->tuning);
    body->vx = velocity.x;
    body->vy = velocity.y;
}

/* The flight lists pairs in order of time. A great many are quicker to visit in the order of their actors. */
static void sort_closing_pairs(World *world) {
    Sorter *sorter = &world->sorter;
    sorter->entries.count = 0;
    FOR_EACH_ITEM (const Pair, pair, world->closing_pairs) sorter_add(sorter, pair->a, pair->b);
    sorter_sort(sorter);
    for (size_t i = 0; i < sorter->entries.count; i++)
        world->closing_pairs.items[i] =
            (Pair){(uint32_t)sorter->entries.items[i].key, sorter->entries.items[i].item};
}

void arrive(World *world) {
    if (outgrows_cache(world) && world->impacts.count > world->actors.count / 2) sort_closing_pairs(world);
    FOR_EACH_ITEM (const Pair, pair, world->closing_pairs)
        note_final_touches(world, &world->actors.items[pair->a], &world->actors.items[pair->b]);
    FOR_EACH_ACTOR (actor, world) {
        if (actor->role != ROLE_DYNAMIC && actor->role != ROLE_KINEMATIC) continue;
        if (actor->role == ROLE_DYNAMIC) {
            actor_advance(actor, world->seconds);
            if (actor->brace_count > 0) keep_to_the_ground(world, actor);
            store_velocity(world, actor);
        }
        actor_store(world, actor);
    }
}
