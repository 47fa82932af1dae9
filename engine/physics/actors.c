/* Between the scene and the solver. Most bodies meet nothing in a step, so each is first moved as if it were
 * alone, in the same pass that feeds the broad phase. The rest become actors, from what their slots saved. */
#include "physics/motion.h"

/* A platform that a script moves no faster than this, in pixels per second, carries its riders. Faster, it
 * has been teleported from under them. */
#define GLIDE_SPEED 1500

/* Farther than any body gets. */
#define FAR 1e30

static void add_floor(World *world) {
    array_reserve(&world->actors, world->slots.count + 1);
    world->actors.count = 1;
    world->actors.items[FLOOR_ACTOR] = (Actor){.position = {0, lesser(world->floor, FAR)},
                                               .extent = {-FAR, 0, FAR, FAR},
                                               .slot = NONE,
                                               .role = ROLE_STATIC,
                                               .kind = SHAPE_BOX};
}

/* These three return how far the body went. */

static inline Vector move_dynamic(const World *world, Body *body) {
    double gravity = world->gravity * body->gravity_scale;
    Vector velocity = {body->vx, kicked(body->vy, gravity, world->seconds)};
    body->vy = kicked(velocity.y, gravity, world->seconds);
    return times(velocity, world->seconds);
}

static Vector move_kinematic(const World *world, Body *body) {
    Vector velocity = speed_limited((Vector){body->vx, body->vy}, body);
    body->vx = velocity.x;
    body->vy = velocity.y;
    return times(velocity, world->seconds);
}

static inline Vector move_classic(const World *world, Body *body, Slot *slot) {
    slot->speed = body->fall;
    body->fall = next_fall(body->fall, world->scene->settings);
    body->fall_reset = false;
    return (Vector){0, slot->speed};
}

static inline void gather(World *world, uint32_t index) {
    Slot *slot = &world->slots.items[index];
    Figure *figure = slot->figure;
    Body *body = figure->body;
    Transform *transform = figure->transform;
    Vector position = {transform->x, transform->y}, travel = {0, 0};
    Box box = box_moved(collider_extent(figure), position);
    Role role = body_role(body);
    *slot = (Slot){figure, position, body->vy, 0, body->sides};
    body->sides = 0;
    if (role == ROLE_DYNAMIC)
        travel = move_dynamic(world, body);
    else if (role == ROLE_CLASSIC)
        travel = move_classic(world, body, slot);
    else if (role == ROLE_KINEMATIC)
        travel = move_kinematic(world, body);
    transform->x = within(position.x + travel.x, POSITION_LIMIT);
    transform->y = within(position.y + travel.y, POSITION_LIMIT);
    box = box_grown(box_swept(box, travel), SLOP);
    tree_set(&world->tree, index, box, body_filter(body, role));
    bool limited = role == ROLE_DYNAMIC && body->tuning && body->tuning->max_speed > 0;
    if (limited || (box.bottom >= world->floor && role != ROLE_STATIC && !body->ghost))
        actor_load(world, index);
}

/* Turns a script's small move of a platform, by a tween say, into motion that its riders can share. */
static void glide(World *world, Carrier carrier) {
    if (carrier.slot >= world->slots.count) return;
    const Slot *slot = &world->slots.items[carrier.slot];
    Vector velocity = times(minus(slot->position, carrier.position), 1 / world->seconds);
    if (is_zero(velocity) || magnitude(velocity) > GLIDE_SPEED || slot->figure->body->kind != BODY_KINEMATIC)
        return;
    Actor *actor = actor_of(world, carrier.slot);
    actor->position = carrier.position;
    actor->motion = actor->velocity = plus(actor->motion, velocity);
    world->has_moving_kinematic = true;
    register_path(world, actor);
}

void actors_gather(World *world) {
    world->has_terrain = world->has_friction = world->has_moving_kinematic = false;
    world->has_classic = world->has_dynamic = false;
    add_floor(world);
    double checksum = 0;
    for (uint32_t index = 0; index < world->slots.count; index++) {
        gather(world, index);
        checksum += world->slots.items[index].position.x * PI + world->slots.items[index].position.y;
    }
    world->seems_still = checksum == world->checksum;
    world->checksum = checksum;
    FOR_EACH_ITEM (Carrier, carrier, world->carriers) glide(world, *carrier);
    world->carriers.count = 0;
}

static Vector starting_velocity(const World *world, const Actor *actor, const Body *body) {
    if (actor->role == ROLE_KINEMATIC) return (Vector){body->vx, body->vy};
    if (actor->role != ROLE_DYNAMIC) return (Vector){0, 0};
    Vector velocity = {body->vx,
                       kicked(world->slots.items[actor->slot].speed, actor->gravity, world->seconds)};
    return body->tuning ? speed_limited(velocity, body) : velocity;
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
    actor->slot = index;
    actor->first_contact = actor->first_neighbour = actor->support = NONE;
    actor->role = body_role(body);
    actor->kind = collider_kind(slot->figure);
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
    Transform *transform = actor->figure->transform;
    actor->figure->body->sides = actor->sides;
    if (actor->role != ROLE_KINEMATIC) {
        transform->x = within(actor->position.x, POSITION_LIMIT);
        transform->y = within(actor->position.y, POSITION_LIMIT);
    } else if (actor->sides & (SIDE_ABOVE | SIDE_BELOW)) {
        *array_push(&world->carriers) = (Carrier){actor->slot, {transform->x, transform->y}};
    }
}
