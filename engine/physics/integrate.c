/* Between the scene and the solver. Most bodies meet nothing in a step, so each is first moved as if it were
 * alone, in the same pass that feeds the broad phase. The rest become actors, from what their slots saved. */
#include "physics/common/motion.h"

/* A platform that a script moves no faster than this, in pixels per second, carries its riders. Faster, it
 * has been teleported from under them. */
#define GLIDE_SPEED 1500

/* Farther than any body gets. */
#define FAR 1e30

static inline void fetch_components(const Figure *figure) {
    __builtin_prefetch(&figure->transform->x);
    __builtin_prefetch(&figure->transform->picture);
    __builtin_prefetch(&figure->body->vx);
    __builtin_prefetch(&figure->body->sides);
}

static void add_floor(World *world) {
    array_reserve(&world->actors, world->slots.count + 1);
    world->actors.count = 1;
    world->actors.items[FLOOR_ACTOR] = (Actor){.position = {0, lesser(world->floor, FAR)},
                                               .extent = {-FAR, 0, FAR, FAR},
                                               .slot = NONE,
                                               .tuning = &default_body_tuning,
                                               .role = ROLE_STATIC,
                                               .kind = SHAPE_BOX};
}

static void move_to(Transform *transform, Vector position) {
    position = within_each(position, POSITION_LIMIT);
    transform->x = position.x;
    transform->y = position.y;
}

/* These three return how far the body goes. */

static inline Vector move_dynamic(Body *body, double gravity, double seconds) {
    Vector velocity = {body->vx, kicked(body->vy, gravity, seconds)};
    body->vy = kicked(velocity.y, gravity, seconds);
    return times(velocity, seconds);
}

static Vector move_kinematic(Body *body, Slot *slot, double seconds) {
    Vector velocity = speed_limited((Vector){body->vx, body->vy}, body_tuning(body));
    body->vx = velocity.x;
    slot->speed = body->vy = velocity.y;
    return times(velocity, seconds);
}

static inline Vector move_classic(Body *body, Slot *slot, const Settings *settings) {
    slot->speed = body->fall;
    body->fall = next_fall(body->fall, settings);
    body->fall_reset = false;
    return (Vector){0, slot->speed};
}

/* A platform that a script raises must sweep up to its new place, or what was above it would be found inside
 * or under it, and fall through. A solid one may be a paddle, so it waits to see what is in its way. */
static void note_rise(World *world, const Slot *slot, Vector position) {
    double former_y = slot->position.y + (slot->is_static ? 0 : slot->speed * world->seconds);
    if (position.y >= former_y) return;
    const Body *body = slot->figure->body;
    Carrier carrier = {(uint32_t)(slot - world->slots.items), {position.x, former_y}};
    if (body->one_way)
        *array_push(&world->carriers) = carrier;
    else if (!body->sensor && world->gravity != 0 && former_y - position.y <= GLIDE_SPEED * world->seconds)
        *array_push(&world->lifts) = carrier;
}

static inline Filter slot_filter(const Slot *slot, const Body *body, Role role) {
    return body_filter(body, role == ROLE_STATIC && slot->roams ? ROLE_KINEMATIC : role);
}

/* `world` is a copy of `whole`, which the compiler can keep in registers. Returns whether the body must be an
 * actor. */
__attribute__((always_inline)) static inline bool gather(World *world, World *whole, size_t index, Role role,
                                                         Filter *common) {
    Slot *slot = &world->slots.items[index];
    const Figure *figure = slot->figure;
    Body *body = figure->body;
    Transform *transform = figure->transform;
    Box box = collider_extent(figure);

    Vector position = {transform->x, transform->y}, travel = {0, 0};
    if (role <= ROLE_KINEMATIC && (role == ROLE_KINEMATIC || body->one_way) && slot->is_anchored)
        note_rise(whole, slot, position);
    bool has_moved = slot->is_static && !is_zero(minus(position, slot->position));
    slot->roams = role == ROLE_STATIC && (slot->roams || has_moved);
    slot->is_static = role == ROLE_STATIC;
    slot->is_anchored = role <= ROLE_KINEMATIC;
    Filter filter = slot_filter(slot, body, role);
    slot->position = position;
    slot->speed = body->vy;
    slot->actor = 0;
    slot->sides = body->sides;
    body->sides = 0;
    if (role == ROLE_DYNAMIC)
        travel = move_dynamic(body, world->gravity * body->gravity_scale, world->seconds);
    if (role == ROLE_CLASSIC) travel = move_classic(body, slot, world->scene->settings);
    if (role == ROLE_KINEMATIC) travel = move_kinematic(body, slot, world->seconds);
    if (role != ROLE_STATIC) move_to(transform, plus(position, travel));
    box = box_grown(box_swept(box_moved(box, position), travel), SLOP);
    tree_set(&world->tree, index, box, filter);
    common->layer &= filter.layer;
    common->mask &= filter.mask;
    bool limited = role == ROLE_DYNAMIC && body->tuning && body->tuning->max_speed > 0;
    return limited || (role != ROLE_STATIC && box.bottom >= world->floor && filter.roles);
}

/* Returns a sum of the positions. */
static double gather_all(World *world) {
    World copy = *world;
    const Slot *slots = world->slots.items;
    Vector sum = {0, 0};
    Filter common = {UINT32_MAX, UINT32_MAX, 0};
    for (size_t index = 0; index < copy.slots.count; index++) {
        if (index + 6 * AHEAD < copy.slots.count) {
            __builtin_prefetch(slots[index + 6 * AHEAD].figure);
            fetch_components(slots[index + 3 * AHEAD].figure);
            __builtin_prefetch(&copy.tree.nodes.items[copy.tree.place_of.items[index + AHEAD] / TREE_WIDTH]);
        }
        Role role = body_role(slots[index].figure->body);
        if (role == ROLE_DYNAMIC ? gather(&copy, world, index, ROLE_DYNAMIC, &common)
                                 : gather(&copy, world, index, role, &common))
            actor_load(world, (uint32_t)index);
        sum = plus(sum, slots[index].position);
    }
    world->tree.all_meet = common.layer & common.mask;
    return sum.x * PI + sum.y;
}

/* Turns a script's small move of a platform, by a tween say, into motion that its riders can share. */
static void glide(World *world, Carrier carrier) {
    if (carrier.slot >= world->slots.count) return;
    const Slot *slot = &world->slots.items[carrier.slot];
    Vector velocity = times(minus(slot->position, carrier.position), 1 / world->seconds);
    if (is_zero(velocity) || magnitude(velocity) > GLIDE_SPEED || !slot->is_anchored) return;
    Actor *actor = actor_of(world, carrier.slot);
    if (!is_zero(minus(actor->position, slot->position))) return;
    actor->role = ROLE_KINEMATIC;
    actor->position = carrier.position;
    actor->motion = actor->velocity = plus(actor->motion, velocity);
    world->has_moving_kinematic = true;
    register_path(world, actor);
}

/* Makes the broad phase pair a lift with whatever it has passed. */
static void cover_rise(World *world, Carrier lift) {
    Actor *actor = actor_of(world, lift.slot);
    Box path = box_swept(path_from(world, actor, 0), minus(lift.position, actor->position));
    tree_set(&world->tree, lift.slot, box_grown(path, SLOP), actor->filter);
}

static int compare_slots(const void *slot, const void *carrier) {
    uint32_t a = *(const uint32_t *)slot, b = ((const Carrier *)carrier)->slot;
    return (a > b) - (a < b);
}

/* Whether a lift that rose by this much met the actor from below. One that would bounce is not its load. */
static bool picks_up(const World *world, const Actor *lift, double rise, const Actor *actor) {
    if (actor->role != ROLE_DYNAMIC || actor->gravity <= 0 || actor->sensor) return false;
    if (!was_standing(world, actor) && actor->bounce + lift->bounce > 0) return false;
    Box box = actor_box(actor, 0), raised = actor_box(lift, 0);
    double former_level = (lift->kind == SHAPE_BOX ? raised.top : raised.bottom) + rise;
    return box.right > raised.left && box.left < raised.right && box.bottom > raised.top &&
           box.bottom <= former_level + SLOP;
}

void actors_raise_lifts(World *world) {
    FOR_EACH_ITEM (const Pair, pair, world->pairs) {
        const Actor *a = &world->actors.items[pair->a], *b = &world->actors.items[pair->b];
        if (b->role != ROLE_KINEMATIC) continue;
        const Carrier *lift =
            bsearch(&b->slot, world->lifts.items, world->lifts.count, sizeof *lift, compare_slots);
        if (lift && picks_up(world, b, lift->position.y - b->position.y, a)) glide(world, *lift);
    }
}

void actors_gather(World *world) {
    world->has_terrain = world->has_friction = world->has_moving_kinematic = false;
    world->has_classic = world->has_dynamic = false;
    world->patch_owners.count = world->lifts.count = world->work = 0;
    add_floor(world);
    double checksum = gather_all(world);
    world->seems_still = checksum == world->checksum;
    world->checksum = checksum;
    FOR_EACH_ITEM (Carrier, carrier, world->carriers) glide(world, *carrier);
    world->carriers.count = 0;
    FOR_EACH_ITEM (Carrier, lift, world->lifts) cover_rise(world, *lift);
}

static Vector starting_velocity(const World *world, const Actor *actor, const Body *body) {
    if (actor->role == ROLE_KINEMATIC) return (Vector){body->vx, body->vy};
    if (actor->role != ROLE_DYNAMIC) return (Vector){0, 0};
    Vector velocity = {body->vx,
                       kicked(world->slots.items[actor->slot].speed, actor->gravity, world->seconds)};
    return body->tuning ? speed_limited(velocity, body->tuning) : velocity;
}

/* The pairs name slots in no order, so each link from a slot to its components is fetched ahead of its use.
 */
void actors_load_pairs(World *world, size_t count) {
    const Slot *slots = world->slots.items;
    Pair *pairs = world->pairs.items;
    for (size_t i = 0; i < count; i++) {
        if (i + 3 * AHEAD < count) {
            __builtin_prefetch(&slots[pairs[i + 3 * AHEAD].a]);
            __builtin_prefetch(&slots[pairs[i + 3 * AHEAD].b]);
            __builtin_prefetch(slots[pairs[i + 2 * AHEAD].a].figure);
            __builtin_prefetch(slots[pairs[i + 2 * AHEAD].b].figure);
            fetch_components(slots[pairs[i + AHEAD].a].figure);
            fetch_components(slots[pairs[i + AHEAD].b].figure);
        }
        Actor *a = actor_of(world, pairs[i].a);
        pairs[i] = ordered_pair(world, a, actor_of(world, pairs[i].b));
    }
}

Actor *actor_load(World *world, uint32_t index) {
    Slot *slot = &world->slots.items[index];
    Body *body = slot->figure->body;
    slot->actor = (uint32_t)world->actors.count++;
    Actor *actor = &world->actors.items[slot->actor];
    memset(&actor->stamp, 0, offsetof(Actor, braces) - offsetof(Actor, stamp));
    actor->position = slot->position;
    actor->extent = collider_extent(slot->figure);
    actor->time = 0;
    actor->figure = slot->figure;
    actor->transform = slot->figure->transform;
    actor->body = body;
    actor->tuning = body_tuning(body);
    actor->slot = index;
    actor->first_contact = actor->first_neighbour = actor->support = NONE;
    actor->role = body_role(body);
    actor->filter = slot_filter(slot, body, actor->role);
    actor->kind = collider_kind(slot->figure);
    actor->freedom = actor->kind == SHAPE_TERRAIN ? 0 : 1 + 2 * actor->role + slot->roams;
    actor->sensor = body->sensor;
    actor->one_way = body->one_way;
    actor->gravity = actor->role == ROLE_DYNAMIC ? world->gravity * body->gravity_scale : 0;
    actor->bounce = body->bounce;
    actor->motion = actor->velocity = starting_velocity(world, actor, body);
    if (actor->role == ROLE_CLASSIC) body->fall = slot->speed;
    world->has_classic |= actor->role == ROLE_CLASSIC;
    world->has_dynamic |= actor->role == ROLE_DYNAMIC;
    world->has_terrain |= actor->kind == SHAPE_TERRAIN;
    world->has_friction |= body->tuning && body->tuning->friction > 0;
    world->has_moving_kinematic |= actor->role == ROLE_KINEMATIC && !is_zero(actor->motion);
    return actor;
}

void actor_store(World *world, Actor *actor) {
    Transform *transform = actor->transform;
    actor->body->sides = actor->sides | (actor->came_down ? SIDE_STRUCK : 0);
    if (actor->role != ROLE_KINEMATIC) {
        move_to(transform, actor->position);
    } else if (actor->carries) {
        *array_push(&world->carriers) = (Carrier){actor->slot, {transform->x, transform->y}};
    }
}
