#include "physics/arcade/riding.h"

/* As the scene had it: relative to its platform, and before gravity. */
static double own_vy(const SolverSet *set, const SolverBody *body) {
    return proxy_of(set, body)->speed;
}

static bool can_ride(const SolverSet *set, const SolverBody *rider, const SolverBody *support,
                     Vector normal) {
    if (support->role == ROLE_DYNAMIC ? normal.y * rider->gravity >= 0 : !is_ground_for(rider, normal))
        return false;
    if (was_resting(rider) || own_vy(set, rider) == 0) return true;
    return own_vy(set, rider) * rider->gravity > 0 && rider->bounce == 0 && support->bounce == 0;
}

static double width_shared(const SolverBody *a, const SolverBody *b) {
    Box one = box_at(a, 0), other = box_at(b, 0);
    return lesser(one.right, other.right) - greater(one.left, other.left);
}

/* Of two supports, the one that will stay under the rider carries it; or else the one that it is heading up,
 * or that more of it is on. */
static bool is_better_support(const SolverSet *set, const ArcadeBody *rider, const Contact *new,
                              const Contact *old) {
    const SolverBody *new_body = solver_body(set, new->b), *old_body = solver_body(set, old->b);
    double sinking = (new_body->motion.y - old_body->motion.y) * rider->base->gravity;
    double falling_away = (new->normal.x - old->normal.x) * rider->velocity.x;
    if (sinking != 0 || falling_away != 0) return (sinking != 0 ? sinking : falling_away) < 0;
    return width_shared(rider->base, new_body) > width_shared(rider->base, old_body);
}

static void set_support(Riding *stage, uint32_t id, const Contact *contact) {
    ArcadeBody *rider = arcade_body(stage->bodies, id);
    if (!rider->is_riding) *array_push(&stage->queue) = id;
    rider->is_riding = true;
    stage->supports.items[id] = contact;
}

/* Queues the bodies that stand on something immovable. Returns whether any of that moves or slopes. */
static bool choose_supports(Riding *stage, const SolverSet *set) {
    bool any_moves = false;
    storage_clear(set->storage, &stage->queue);
    storage_clear(set->storage, &stage->supports);
    array_resize(&stage->supports, set->bodies.count);
    FOR_EACH_ITEM (const Contact, contact, stage->narrow->contacts) {
        const SolverBody *base = solver_body(set, contact->a), *support = solver_body(set, contact->b);
        if (support->role == ROLE_DYNAMIC || !can_ride(set, base, support, contact->normal)) continue;
        const ArcadeBody *rider = arcade_body(stage->bodies, contact->a);
        any_moves |= !is_zero(support->motion) || contact->normal.x != 0;
        if (!rider->is_riding || is_better_support(set, rider, contact, stage->supports.items[contact->a]))
            set_support(stage, contact->a, contact);
    }
    return any_moves;
}

static void apply_friction(ArcadeBody *rider, const ArcadeBody *support, Vector normal, double seconds) {
    double friction = greater(rider->base->tuning->friction, support->base->tuning->friction);
    if (friction == 0 || rider->base->is_pushed) return;
    bool on_dynamic = support->base->role == ROLE_DYNAMIC;
    double pull = fabs(rider->base->gravity * normal.y) * seconds;
    double grip = friction * pull * fabs(normal.y);
    double downhill = is_character(rider->base) ? 0 : pull * normal.x;
    double ground_vx = on_dynamic ? support->velocity.x - support->base->carry.x : 0;
    double slip = rider->velocity.x + downhill - ground_vx;
    rider->velocity.x = fabs(slip) <= grip ? ground_vx : rider->velocity.x - copysign(grip, slip);
    rider->held_by_friction = fabs(slip) <= grip && downhill != 0 && !on_dynamic;
    if (rider->held_by_friction) rider->velocity.y = 0;
}

/* The vertical speed that keeps a body on its slope. A character gets its climb from the slope's constraint
 * instead, which knows whether a wall lets it go on. */
static double slope_speed(const SolverBody *rider, double vx, Vector normal) {
    double speed = -vx * normal.x / normal.y;
    bool climbs = speed * rider->gravity < 0;
    bool walled = rider->former_sides & (vx > 0 ? SIDE_RIGHT : SIDE_LEFT);
    return !was_resting(rider) || (climbs && (is_character(rider) || walled)) ? 0 : speed;
}

/* A jump keeps only the rise of its platform, so that it always clears it. */
static void ride(const SolverSet *set, ArcadeBody *rider, const ArcadeBody *support, Vector normal) {
    bool on_dynamic = support->base->role == ROLE_DYNAMIC;
    Vector carry = on_dynamic ? support->base->carry : support->base->motion;
    if (own_vy(set, rider->base) * rider->base->gravity < 0 && (!on_dynamic || normal.x == 0)) {
        carry = (Vector){0, carry.y * rider->base->gravity < 0 ? carry.y : 0};
    } else {
        apply_friction(rider, support, normal, set->seconds);
        if (!on_dynamic) carry.y += slope_speed(rider->base, rider->velocity.x, normal);
    }
    rider->base->carry = carry;
    rider->platform_motion = on_dynamic ? support->platform_motion : support->base->motion;
    rider->velocity = plus(rider->velocity, carry);
}

/* Goes breadth first up the contact graph. */
static void carry_riders(Riding *stage, const SolverSet *set) {
    for (size_t next = 0; next < stage->queue.count; next++) {
        uint32_t id = stage->queue.items[next];
        ArcadeBody *body = arcade_body(stage->bodies, id);
        Vector normal;
        uint32_t support = contact_other(stage->supports.items[id], id, &normal);
        ride(set, body, arcade_body(stage->bodies, support), opposite(normal));
        FOR_EACH_CONTACT_OF (contact, stage->narrow, id) {
            uint32_t other = contact_other(contact, id, &normal);
            const ArcadeBody *rider = arcade_body(stage->bodies, other);
            if (!rider->is_riding && can_ride(set, rider->base, body->base, normal))
                set_support(stage, other, contact);
        }
    }
}

static bool has_sunk_into(NarrowPhase *narrow, const SolverBody *rider, const SolverBody *platform) {
    Shape shape = shape_facing(rider, platform, 0), other = shape_near(narrow, rider, platform, 0);
    return collider_deepest(&shape, &other, 0, PIECES_ONE_WAY).distance < -box_skin(shape.box);
}

static void find_footings(Riding *stage, const SolverSet *set) {
    storage_zero(set->storage, &stage->has_footing, set->bodies.count);
    FOR_EACH_ITEM (const Contact, contact, stage->narrow->contacts) {
        stage->has_footing.items[contact->a] |= contact->normal.y * solver_body(set, contact->a)->gravity < 0;
        stage->has_footing.items[contact->b] |= contact->normal.y * solver_body(set, contact->b)->gravity > 0;
    }
}

/* Gives a rider that a script has sunk into a descending one-way platform that platform's descent. Falling
 * from rest, it would be left above the platform again, and land on it. */
static void drop_through(Riding *stage, const SolverSet *set, const Pairs *pairs) {
    stage->has_footing.count = 0;
    FOR_EACH_ITEM (const Pair, pair, *pairs) {
        SolverBody *rider = solver_body(set, pair->a), *platform = solver_body(set, pair->b);
        if (platform->role != ROLE_KINEMATIC || platform->motion.y <= 0 || rider->gravity <= 0) continue;
        if ((!platform->one_way && platform->kind != SHAPE_TERRAIN) || is_sensor_pair(rider, platform))
            continue;
        if (own_vy(set, rider) < 0 || !has_sunk_into(stage->narrow, rider, platform)) continue;
        platform->has_rider = true; /* A script's next move of it must not jump under the rider either. */
        if (!was_resting(rider)) continue;
        if (stage->has_footing.count == 0) find_footings(stage, set);
        Vector *velocity = &arcade_body(stage->bodies, pair->a)->velocity;
        if (!stage->has_footing.items[pair->a])
            velocity->y = greater(velocity->y, rider->motion.y + platform->motion.y);
    }
}

void riding_solve(Riding *stage, const Pairs *pairs) {
    const SolverSet *set = stage->bodies->set;
    if (set->has_moving_kinematic && set->has_dynamic && set->gravity != 0) drop_through(stage, set, pairs);
    if (choose_supports(stage, set) || set->has_friction) carry_riders(stage, set);
}
