#include "physics/rigid/guests.h"

#include "physics/collision/shape_cast.h"
#include "physics/common/motion.h"

/* A push that changes a guest's speed by less, in pixels per second, is only the solver's rounding. */
#define LEAST_PUSH 0.5

/* A standing guest steps onto a tumbling body that is up to this many pixels higher than its ground. Those
 * that lie side by side are never exactly level. */
#define STEP_HEIGHT 1.0

static bool can_be_guest(const RigidBody *body) {
    const SolverBody *base = body->base;
    bool lands = base->bounce == 0 && body->is_grounded;
    return body->is_solved && !body->is_seed && base->gravity != 0 &&
           (lands || (was_resting(base) && (base->bounce == 0 || base->kind == SHAPE_BOX)));
}

/* A ball that touches another upright body is part of a heap. */
static bool choose_guests(RigidBodies *bodies, const ContactFinder *finder) {
    bool any = false;
    FOR_EACH_ITEM (RigidBody, body, bodies->list)
        if (!body->is_asleep) any |= body->is_guest = can_be_guest(body);
    for (size_t i = 0; any && i < finder->first_fixed; i++) {
        RigidBody *a = root_of(bodies, finder->contacts.items[i].a),
                  *b = root_of(bodies, finder->contacts.items[i].b);
        if (a->turns || b->turns || !is_oblique(normal_of(&finder->contacts.items[i]))) continue;
        a->is_guest &= a->base->kind != SHAPE_CIRCLE;
        b->is_guest &= b->base->kind != SHAPE_CIRCLE;
    }
    return any;
}

static Vector foot_of(const SolverBody *body) {
    Box box = box_at(body, 0);
    return (Vector){(box.left + box.right) / 2, body->gravity > 0 ? box.bottom : box.top};
}

/* Whether a box meets a turning body only with the very bottom of its side. The arms tell where. */
static bool is_step(const RigidBody *guest, const RigidBody *other, const RigidContact *contact, bool is_a) {
    if (!guest->is_guest || guest->base->kind != SHAPE_BOX || !other->turns || !was_resting(guest->base))
        return false;
    const ContactConstraint *constraint = &contact->constraint;
    Vector normal = normal_of(contact);
    double depth = is_a ? constraint->friction_arm_b : constraint->friction_arm_a;
    for (const ContactPoint *point = constraint->points;
         point < constraint->points + 2 && point->gap < NO_POINT; point++) {
        double y =
            other->motion.centre.y + normal.y * depth - normal.x * (is_a ? point->arm_b : point->arm_a);
        if ((foot_of(guest->base).y - y) * copysign(1, guest->gravity) > STEP_HEIGHT) return false;
    }
    return true;
}

/* A guest rubs only on what cannot move, and under what it carries. A box does not slide down its ground, so
 * it presses straight down. */
static void fit_contact(const RigidBodies *bodies, RigidContact *contact) {
    const RigidBody *a = root_of(bodies, contact->a), *b = root_of(bodies, contact->b);
    ContactConstraint *constraint = &contact->constraint;
    Vector normal = normal_of(contact);
    bool a_stands = a->is_guest && is_ground_for(a->base, normal);
    bool b_stands = b->is_guest && is_ground_for(b->base, opposite(normal));
    bool carries = is_ground_for(a->base, normal) || is_ground_for(b->base, opposite(normal));
    if (!a->is_guest && !b->is_guest) return;
    if (!carries && (is_step(a, b, contact, true) || is_step(b, a, contact, false))) {
        constraint->points[0] = (ContactPoint){.gap = NO_POINT / 2};
        constraint->points[1] = (ContactPoint){.gap = NO_POINT};
    }
    if (a_stands ? b->is_dynamic || b->turns : b_stands || !carries)
        constraint->friction = constraint->friction_force = 0;
    if (!(a_stands && a->base->kind == SHAPE_BOX) && !(b_stands && b->base->kind == SHAPE_BOX)) return;
    /* Each arm is turned with the normal: it has a part from along the normal, and one from across it. */
    float up = copysignf(1, constraint->normal_y), cosine = constraint->normal_y * up,
          sine = constraint->normal_x * up;
    for (ContactPoint *point = constraint->points; point < constraint->points + 2 && point->gap < NO_POINT;
         point++)
        *point = (ContactPoint){point->arm_a * cosine + constraint->friction_arm_a * sine,
                                point->arm_b * cosine + constraint->friction_arm_b * sine,
                                point->gap / cosine, point->force};
    constraint->normal_x = 0, constraint->normal_y = up;
}

/* The ids of a contact's upper and lower roots, for a touching one whose upper body is upright. */
static bool find_rider(const RigidBodies *bodies, const RigidContact *contact, Pair *rider_and_support) {
    const RigidBody *a = root_of(bodies, contact->a), *b = root_of(bodies, contact->b);
    float normal_y = contact->constraint.normal_y;
    bool a_rides = normal_y * a->gravity < 0;
    const RigidBody *rider = a_rides ? a : b;
    *rider_and_support = a_rides ? (Pair){a->root, contact->b} : (Pair){b->root, contact->a};
    if (rider->turns || (a_rides ? normal_y : -normal_y) * rider->gravity >= 0) return false;
    return first_gap_of(contact) <= SPECULATIVE_MARGIN &&
           (!rider->is_guest || fabsf(normal_y) >= GROUND_NORMAL);
}

/* A jump keeps only the rise of its platform. On what it can push down, a guest keeps its own momentum:
 * taking the speed of a light support would add energy, and keep a rope bridge shaking. */
static void set_footing(Guests *guests, uint32_t id, uint32_t support, Vector carry) {
    Footing *footing = &guests->footings.items[id];
    RigidBody *body = &guests->bodies->list.items[id];
    const RigidBody *ground = root_of(guests->bodies, support);
    if (footing->support) return;
    if (body->is_guest && body->velocity.y * body->gravity < 0)
        carry = (Vector){0, carry.y * body->gravity < 0 ? carry.y : 0};
    else if (body->is_guest && ground->is_dynamic && ground->turns)
        carry.y = guests->fall_speeds.count ? guests->fall_speeds.items[body->base->proxy] : 0;
    footing->support = support + 1;
    footing->carry = carry;
    *array_push(&guests->queue) = id;
    if (was_resting(body->base)) body->velocity = plus(body->velocity, carry);
}

/* Goes breadth first, from the ground up. Only a guest moves with a tumbling body that it stands on. */
static void find_footings(Guests *guests, const RigidContacts *contacts) {
    const RigidBodies *bodies = guests->bodies;
    storage_zero(bodies->set->storage, &guests->footings, bodies->list.count);
    storage_zero(bodies->set->storage, &guests->next_contact, contacts->count + 1);
    storage_clear(bodies->set->storage, &guests->queue);
    Pair pair;
    for (uint32_t i = 0; i < contacts->count; i++) {
        if (!find_rider(bodies, &contacts->items[i], &pair)) continue;
        const RigidBody *rider = &bodies->list.items[pair.a], *support = root_of(bodies, pair.b);
        guests->next_contact.items[i] = guests->footings.items[support->root].first_contact;
        guests->footings.items[support->root].first_contact = i + 1;
        if (!support->is_dynamic || (rider->is_guest && support->turns))
            set_footing(guests, pair.a, pair.b, velocity_at(support, foot_of(rider->base)));
    }
    for (size_t next = 0; next < guests->queue.count; next++) {
        const Footing *footing = &guests->footings.items[guests->queue.items[next]];
        for (uint32_t at = footing->first_contact; at; at = guests->next_contact.items[at - 1])
            if (find_rider(bodies, &contacts->items[at - 1], &pair))
                set_footing(guests, pair.a, pair.b, footing->carry);
    }
}

void guests_admit(Guests *guests, ContactFinder *finder, bool has_candidates) {
    const SolverSet *set = guests->bodies->set;
    storage_clear(set->storage, &guests->pushed);
    guests->footings.count = 0;
    guests->any = has_candidates && choose_guests(guests->bodies, finder);
    for (size_t i = 0; guests->any && i < finder->contacts.count; i++)
        fit_contact(guests->bodies, &finder->contacts.items[i]);
    if (guests->any || set->has_moving_kinematic) find_footings(guests, &finder->contacts);
}

static void note_push(Guests *guests, const RigidBody *body, const RigidBody *other,
                      const RigidContact *contact, Vector normal) {
    if (!body->is_guest || (contact->constraint.impulse <= 0 && first_gap_of(contact) >= 0)) return;
    Footing *footing = &guests->footings.items[body->root];
    if (is_ground_for(body->base, normal))
        footing->bears_weight = true;
    else
        footing->is_pushed |= other->is_dynamic || other->spin != 0;
}

static void take_push(Guests *guests, const SolverSet *set, const RigidBody *body, const Footing *footing) {
    SolverBody *base = body->base;
    Vector carry = was_resting(base) ? footing->carry : (Vector){0, 0};
    Vector motion = minus(times(body->motion.travel, 1 / set->seconds), carry),
           velocity = minus(body->velocity, carry);
    double free_vy = half_kick(base->motion.y, base->gravity, set->seconds);
    if (greater(fabs(motion.x - base->motion.x), fabs(velocity.x - base->motion.x)) < LEAST_PUSH)
        motion.x = NAN;
    if (footing->bears_weight || fabs(velocity.y - free_vy) < LEAST_PUSH) motion.y = NAN;
    base->is_pushed = base->needs_query = true;
    if (!isnan(motion.x)) base->motion.x = motion.x;
    if (!isnan(motion.y)) base->motion.y = motion.y;
    *array_push(&guests->pushed) = (PushedGuest){base->id, motion, velocity};
}

/* The arcade solver sees the support as it will be turned at the end of the step, and carries the rider only
 * along its straight path. This moves the rider by the rest, and sets it flush. */
static void follow_turn(BroadPhase *broad, SolverBody *rider, const RigidBody *support) {
    const SolverSet *set = broad->set;
    const Motion *motion = &support->motion;
    Vector foot = foot_of(rider), down = {0, copysign(1, rider->gravity)};
    Isometry move = isometry_about(motion->centre, turn_of(motion->angle), motion->travel);
    Vector shift = along(minus(isometry_apply(&move, foot), foot), support->base->motion, -set->seconds);
    double spare = SPECULATIVE_MARGIN + fabs(motion->angle) * (rider->extent.right - rider->extent.left);
    Shape shape = shape_moved(shape_at(rider, 0), along(shift, down, -spare)),
          ground = shape_at(support->base, 0);
    Hit hit;
    if (!collider_sweep(&shape, &ground, times(down, 2 * spare), &hit) || !is_ground_for(rider, hit.normal))
        return;
    shift = along(shift, down, (2 * hit.fraction - 1) * spare);
    if (fabs(shift.x) + fabs(shift.y) <= box_skin(shape.box) / 2) return;
    move_until_blocked(broad, rider, (Vector){shift.x, 0}, 0, ROLE_STATIC);
    move_until_blocked(broad, rider, (Vector){0, shift.y}, 0, ROLE_STATIC);
    set->proxies->list.items[rider->proxy].position = rider->position;
    rider->needs_query = true;
}

void guests_hand_over(Guests *guests, const ContactFinder *finder, BroadPhase *broad) {
    const RigidBodies *bodies = guests->bodies;
    guests->fall_speeds.count = 0;
    if (!guests->any) return;
    storage_zero(bodies->set->storage, &guests->fall_speeds, bodies->set->proxies->list.count);
    FOR_EACH_ITEM (const RigidContact, contact, finder->contacts) {
        const RigidBody *a = root_of(bodies, contact->a), *b = root_of(bodies, contact->b);
        note_push(guests, a, b, contact, normal_of(contact));
        note_push(guests, b, a, contact, opposite(normal_of(contact)));
    }
    FOR_EACH_ITEM (const RigidBody, body, bodies->list) {
        if (!body->is_guest || !body->is_solved) continue;
        const Footing *footing = &guests->footings.items[body->root];
        const RigidBody *support = footing->support ? &bodies->list.items[footing->support - 1] : NULL;
        double vy = proxy_of(bodies->set, body->base)->speed;
        bool stands = vy == 0 || (was_resting(body->base) && vy * body->gravity > 0);
        body->base->is_guest = true;
        guests->fall_speeds.items[body->base->proxy] = (float)body->velocity.y;
        if (footing->is_pushed) take_push(guests, bodies->set, body, footing);
        if (stands && support && support->turns) follow_turn(broad, body->base, support);
        broad_phase_move(broad, body->base);
    }
}

/* Whether steep neighbours on both sides bear most of its weight. It then stands, and so can jump out. */
static bool is_wedged(const SolverSet *set, const PushedGuest *guest) {
    const SolverBody *base = solver_body(set, guest->id);
    double gain = guest->velocity.y - proxy_of(set, base)->speed;
    return base->gravity > 0 && gain < base->gravity * set->seconds / 2 && base->sides & SIDE_LEFT &&
           base->sides & SIDE_RIGHT;
}

/* Unless the arcade solver has turned it, a guest ends with the contact solver's velocity. */
void guests_finish(Guests *guests) {
    const SolverSet *set = guests->bodies->set;
    FOR_EACH_ITEM (const PushedGuest, guest, guests->pushed) {
        const SolverBody *base = solver_body(set, guest->id);
        Body *body = base->body;
        if (fabs(body->vx - guest->motion.x) < LEAST_PUSH) body->vx = guest->velocity.x + 0;
        if (fabs(body->vy - half_kick(guest->motion.y, base->gravity, set->seconds)) < LEAST_PUSH)
            body->vy = guest->velocity.y + 0;
        if (!is_wedged(set, guest)) continue;
        body->sides |= SIDE_BELOW;
        /* The arcade solver would not hold it up while its island sleeps. */
        guests->bodies->list.items[guest->id].is_guest = false;
        Vector moved = minus(base->position, proxy_of(set, base)->position);
        if (magnitude(moved) < LEAST_PUSH * set->seconds) body->vx = body->vy = 0;
    }
    guests->pushed.count = 0;
}
