/* A standing body's velocity is relative to what it stands on. Here it gets that motion too, from the ground
 * up, so it keeps its place however a platform starts, stops or turns. Friction acts in the same pass. */
#include "physics/solver.h"

static double own_vy(const World *world, const Actor *actor) {
    return world->slots.items[actor->slot].speed;
}

static bool can_ride(const World *world, const Actor *rider, const Actor *support, Vector normal) {
    if (support->role == ROLE_DYNAMIC ? normal.y * rider->gravity >= 0 : !is_ground_for(rider, normal))
        return false;
    if (was_standing(world, rider) || own_vy(world, rider) == 0) return true;
    return own_vy(world, rider) * rider->gravity > 0 && rider->bounce == 0 && support->bounce == 0;
}

static double width_shared(const Actor *a, const Actor *b) {
    Box one = actor_box(a, 0), other = actor_box(b, 0);
    return lesser(one.right, other.right) - greater(one.left, other.left);
}

/* Of two supports, the one that will stay under the rider carries it; or else the one that it is heading up,
 * or that more of it is on. */
static bool is_better_support(const World *world, const Contact *new, const Contact *old) {
    const Actor *actors = world->actors.items, *rider = &actors[new->a];
    double sinking = (actors[new->b].motion.y - actors[old->b].motion.y) * rider->gravity;
    double falling_away = (new->normal.x - old->normal.x) * rider->velocity.x;
    if (sinking != 0 || falling_away != 0) return (sinking != 0 ? sinking : falling_away) < 0;
    return width_shared(rider, &actors[new->b]) > width_shared(rider, &actors[old->b]);
}

/* Queues the actors that stand on something immovable. Returns whether any of that moves or slopes. */
static bool choose_supports(World *world) {
    bool lively = false;
    world->queue.count = 0;
    FOR_EACH_ITEM (const Contact, contact, world->contacts) {
        Actor *rider = &world->actors.items[contact->a], *support = &world->actors.items[contact->b];
        if (support->role == ROLE_DYNAMIC || !can_ride(world, rider, support, contact->normal)) continue;
        lively |= !is_zero(support->motion) || contact->normal.x != 0;
        if (rider->support == NONE)
            *array_push(&world->queue) = contact->a;
        else if (!is_better_support(world, contact, &world->contacts.items[rider->support]))
            continue;
        rider->support = (uint32_t)(contact - world->contacts.items);
    }
    return lively;
}

static void rub(const World *world, Actor *rider, const Actor *support, Vector normal) {
    double friction = greater(rider->tuning->friction, support->tuning->friction);
    if (friction == 0) return;
    double pull = fabs(rider->gravity * normal.y) * world->seconds;
    double grip = friction * pull * fabs(normal.y), downhill = is_walker(rider) ? 0 : pull * normal.x;
    double ground_vx = support->role == ROLE_DYNAMIC ? support->velocity.x - support->carry.x : 0;
    double slip = rider->velocity.x + downhill - ground_vx;
    rider->velocity.x = fabs(slip) <= grip ? ground_vx : rider->velocity.x - copysign(grip, slip);
    rider->held = fabs(slip) <= grip && downhill != 0 && support->role != ROLE_DYNAMIC;
    if (rider->held) rider->velocity.y = 0;
}

/* The vertical speed that keeps a body on its slope. A walker gets its climb from the slope's brace instead,
 * which knows whether a wall lets it go on. */
static double slope_speed(const World *world, const Actor *rider, Vector normal) {
    double speed = -rider->velocity.x * normal.x / normal.y;
    bool climbs = speed * rider->gravity < 0;
    bool walled = world->slots.items[rider->slot].sides & (rider->velocity.x > 0 ? SIDE_RIGHT : SIDE_LEFT);
    return !was_standing(world, rider) || (climbs && (is_walker(rider) || walled)) ? 0 : speed;
}

/* A jump keeps only the rise of its platform, so that it always clears it. */
static void ride(const World *world, Actor *rider, const Actor *support, Vector normal) {
    Vector carry = support->role == ROLE_DYNAMIC ? support->carry : support->motion;
    if (own_vy(world, rider) * rider->gravity < 0 && (support->role != ROLE_DYNAMIC || normal.x == 0)) {
        carry = (Vector){0, carry.y * rider->gravity < 0 ? carry.y : 0};
    } else {
        rub(world, rider, support, normal);
        if (support->role != ROLE_DYNAMIC) carry.y += slope_speed(world, rider, normal);
    }
    rider->carry = carry;
    rider->tow = support->role == ROLE_DYNAMIC ? support->tow : support->motion;
    rider->velocity = plus(rider->velocity, carry);
}

void join_rider(Actor *actor, const Actor *rider) {
    if (actor->support != NONE || rider->support == NONE) return;
    actor->support = rider->support;
    actor->carry.y = rider->carry.y;
    share_tow(actor, rider->tow);
}

void carry_riders(World *world) {
    if (!choose_supports(world) && !world->has_friction) return;
    for (size_t next = 0; next < world->queue.count; next++) {
        uint32_t index = world->queue.items[next];
        Actor *actor = &world->actors.items[index];
        Vector normal;
        const Actor *support = link_far_end(world, &world->contacts.items[actor->support], index, &normal);
        ride(world, actor, support, opposite(normal));
        FOR_EACH_LINK (link, world, index) {
            Actor *rider = link_far_end(world, link, index, &normal);
            if (rider->support != NONE || !can_ride(world, rider, actor, normal)) continue;
            rider->support = (uint32_t)(link - world->contacts.items);
            *array_push(&world->queue) = actor_index(world, rider);
        }
    }
}

typedef struct Drop {
    Shape shape;
    bool has_sunk;
} Drop;

static void sink_into(void *context, const Shape *piece) {
    Drop *drop = context;
    drop->has_sunk |= piece->one_way && shape_gap(&drop->shape, piece).distance < -box_skin(drop->shape.box);
}

static bool has_sunk_into(World *world, const Actor *rider, const Actor *platform) {
    Drop drop = {shape_facing(rider, platform, 0), false};
    Shape shape = shape_beside(world, rider, platform, 0);
    collider_visit(&shape, drop.shape.box, sink_into, &drop);
    return drop.has_sunk;
}

/* Sets `queued` on the actors that something is under, or clears it again. */
static void mark_supported(World *world, bool mark) {
    FOR_EACH_ITEM (const Contact, contact, world->contacts) {
        Actor *a = &world->actors.items[contact->a], *b = &world->actors.items[contact->b];
        if (contact->normal.y * a->gravity < 0) a->queued = mark;
        if (contact->normal.y * b->gravity > 0) b->queued = mark;
    }
}

/* Falling from rest, the rider would be left above the platform again, and land on it. */
void drop_riders(World *world) {
    bool marked = false;
    FOR_EACH_ITEM (const Pair, pair, world->pairs) {
        Actor *rider = &world->actors.items[pair->a];
        Actor *platform = &world->actors.items[pair->b];
        if (platform->role != ROLE_KINEMATIC || platform->motion.y <= 0 || rider->gravity <= 0) continue;
        if ((!platform->one_way && platform->kind != SHAPE_TERRAIN) || only_sense(rider, platform)) continue;
        if (own_vy(world, rider) < 0 || !has_sunk_into(world, rider, platform)) continue;
        platform->carries = true; /* A script's next move of it must not jump under the rider either. */
        if (!was_standing(world, rider)) continue;
        if (!marked) mark_supported(world, true);
        marked = true;
        if (!rider->queued)
            rider->velocity.y = greater(rider->velocity.y, rider->motion.y + platform->motion.y);
    }
    if (marked) mark_supported(world, false);
}
