#include "physics/rigid/outcome.h"

#include "physics/common/motion.h"

/* A standing body that rises or sinks slower than this, in pixels per second, reads as doing neither. */
#define STANDING_SPEED 1.0

static ContactRecord record_of(const RigidContact *contact, float time) {
    return (ContactRecord){plus(normal_of(contact), (Vector){0, 0}),
                           contact->proxy_a,
                           contact->proxy_b,
                           time,
                           contact->constraint.impulse,
                           contact->side,
                           contact->record_flags};
}

void outcome_log_again(const RigidContact *contact, ContactLog *log, double seconds) {
    if (contact->record_flags) *array_push(&log->present.list) = record_of(contact, (float)seconds);
}

/* A ball that is wedged between steep neighbours stands on them too. */
static inline void note_side(RigidBody *body, Vector normal, float impulse) {
    uint8_t side = side_of(normal), *sides = &body->base->sides;
    bool is_wedged =
        normal.y < 0 && impulse > 0 && *sides & (side ^ (SIDE_LEFT | SIDE_RIGHT)) & (SIDE_LEFT | SIDE_RIGHT);
    *sides |=
        side | (is_wedged && side != SIDE_ABOVE && body->gravity > 0 && !body->is_guest ? SIDE_BELOW : 0);
}

static inline void note_heap(const RigidBody *a, const RigidBody *b, const RigidContact *contact) {
    bool presses = contact->constraint.impulse > 0 || contact->constraint.end_gap < -TOUCHING_GAP;
    if (!presses || !b->is_dynamic || a->turns || b->turns || greater(a->base->bounce, b->base->bounce) >= 1)
        return;
    if (a->base->kind == SHAPE_CIRCLE && !a->is_guest) a->base->sides |= SIDE_IN_HEAP;
    if (b->base->kind == SHAPE_CIRCLE && !b->is_guest) b->base->sides |= SIDE_IN_HEAP;
}

static inline bool is_left_to_arcade(const RigidBody *guest, const RigidBody *other, Vector normal) {
    return guest->is_guest && (is_ground_for(guest->base, normal) || (!is_owned(other) && other->spin == 0));
}

/* After a bounce, the forces of the hit would be a bad guess for the next step. */
static inline uint8_t flags_of(ContactConstraint *constraint, float first_gap) {
    const ContactPoint *points = constraint->points;
    bool has_hit = constraint->impulse > 0,
         has_bounced = has_hit && constraint->rebounds[points[1].gap < points[0].gap] > 0;
    if (has_bounced)
        constraint->points[0].force = constraint->points[1].force = constraint->friction_force = 0;
    if (has_bounced) return RECORD_TOUCHED;
    if (constraint->end_gap <= (has_hit ? TOUCHING_GAP : 0)) return RECORD_TOUCHING;
    return (has_hit || first_gap < 0 ? RECORD_TOUCHED : 0) |
           (constraint->end_gap < SPECULATIVE_MARGIN ? RECORD_NEAR : 0);
}

void outcome_log(ContactFinder *finder, ContactLog *log) {
    const RigidBodies *bodies = finder->bodies;
    float seconds = (float)bodies->set->seconds;
    array_reserve(&log->present.list, log->present.list.count + finder->contacts.count);
    FOR_EACH_ITEM (RigidContact, contact, finder->contacts) {
        RigidBody *a = root_of(bodies, contact->a), *b = root_of(bodies, contact->b);
        Vector normal = normal_of(contact);
        float first_gap = first_gap_of(contact), impulse = contact->constraint.impulse;
        if (is_left_to_arcade(a, b, normal) || is_left_to_arcade(b, a, opposite(normal))) continue;
        uint8_t flags = contact->record_flags = flags_of(&contact->constraint, first_gap);
        note_heap(a, b, contact);
        if (!flags) continue;
        if (!b->is_dynamic)
            contact->side = contact_record(a->base, solver_body(bodies->set, contact->b), normal, 0, 0).side;
        double closing = first_gap > 0 ? greater(first_gap, first_gap - contact->constraint.end_gap) : 1;
        double speed = greater(closing / seconds, fabs(dot(minus(a->base->motion, b->base->motion), normal)));
        log->present.list.items[log->present.list.count++] =
            record_of(contact, first_gap > 0 ? (float)(first_gap / speed) : 0);
        if (flags & RECORD_TOUCHED && normal.y <= -GROUND_NORMAL) a->base->sides |= SIDE_STRUCK;
        if (contact->constraint.end_gap > TOUCHING_GAP || flags == RECORD_TOUCHED) continue;
        note_side(a, normal, impulse);
        if (b->is_dynamic || b->base->role == ROLE_KINEMATIC) note_side(b, opposite(normal), impulse);
        b->base->has_rider |= !b->is_dynamic && is_ground_for(a->base, normal);
    }
}

static inline bool is_rigid(const RigidBodies *bodies, uint32_t id) {
    return bodies->list.items[id].base->turned || is_owned(root_of(bodies, id));
}

void outcome_share_pairs(const RigidBodies *bodies, BroadPhase *broad, Pairs *sensor_pairs) {
    size_t kept = 0;
    FOR_EACH_ITEM (const Pair, pair, broad->pairs) {
        const RigidBody *a = &bodies->list.items[pair->a], *b = &bodies->list.items[pair->b];
        bool a_is_rigid = is_rigid(bodies, pair->a), b_is_rigid = is_rigid(bodies, pair->b);
        if (a->root == b->root) continue;
        if ((a_is_rigid | b_is_rigid) && is_sensor_pair(a->base, b->base))
            *array_push(sensor_pairs) = *pair;
        else if (!a_is_rigid)
            broad->pairs.items[kept++] = *pair;
        else if (!b_is_rigid && b->base->role > ROLE_KINEMATIC)
            broad->pairs.items[kept++] = (Pair){pair->b, pair->a};
    }
    broad->pairs.count = kept;
}

/* How far the figure's (x, y) moves. A figure is drawn turned about its pivot, wherever its mass is. */
static inline Vector figure_travel(const SolverSet *set, const RigidBody *root) {
    const Motion *motion = &root->motion;
    if (motion->angle == 0 || !root->is_dynamic) return motion->travel;
    const PlacedCollider *placed = &turned_body(set, root->base->proxy)->placed;
    Vector arm = minus(isometry_apply(&placed->isometry, placed->pivot), motion->centre);
    if (fabs(arm.x) + fabs(arm.y) < 1e-9) return motion->travel;
    return plus(motion->travel, minus(turned(arm, turn_of(motion->angle)), arm));
}

static inline void store_velocity(const RigidBody *body, Vector carry) {
    SolverBody *base = body->base;
    Vector velocity = body->velocity;
    if (!body->turns && body->is_grounded && body->gravity != 0 && base->sides & ~SIDE_STRUCK) {
        base->sides |= SIDE_RESTING;
        velocity = minus(velocity, carry);
        if (fabs(velocity.y) < STANDING_SPEED && base->sides & SIDE_BELOW) velocity.y = 0;
    }
    velocity = plus(speed_limited(velocity, base->tuning), (Vector){0, 0});
    base->body->vx = velocity.x;
    base->body->vy = velocity.y;
    if (body->turns) base->body->tuning->spin = within(body->spin, SPEED_LIMIT) + 0;
}

static inline void store_root(const Guests *guests, const SolverSet *set, const RigidBody *body) {
    SolverBody *base = body->base;
    if (body->motion.angle != 0)
        base->transform->rotation = within(base->transform->rotation + body->motion.angle, SPEED_LIMIT);
    if (!body->is_dynamic) return;
    Vector travel = figure_travel(set, body);
    move_to(base->transform, plus(base->position, travel));
    base->motion = times(travel, 1 / set->seconds);
    if (body->is_solved) {
        store_velocity(body, carry_of(guests, body->root));
    } else {
        base->body->vx = base->body->vy = 0;
        base->sides = base->former_sides;
    }
    base->body->sides = base->sides;
}

/* A part's own (x, y) never changes, so it is given as if it moved there along with its root. */
static void store_part(const SolverSet *set, RigidBody *part, const RigidBody *root) {
    SolverBody *base = part->base;
    part->motion = (Motion){root->motion.centre, root->motion.travel, root->motion.angle, part->motion.reach};
    base->motion = root->base->motion;
    base->position = along(figure_position(base->figure), base->motion, -set->seconds);
    base->extent = box_moved(placed_bounds(&turned_body(set, base->proxy)->placed), opposite(base->position));
}

void outcome_store(const Guests *guests, BroadPhase *broad) {
    const RigidBodies *bodies = guests->bodies;
    SolverSet *set = bodies->set;
    bool others_move = false;
    FOR_EACH_ITEM (const RigidBody, body, bodies->list) {
        if (body->base->id != body->root) continue;
        if (is_owned(body) || body->turns) store_root(guests, set, body);
        others_move |= !is_owned(body) && body->base->role > ROLE_KINEMATIC;
    }
    set->has_dynamic = false;
    FOR_EACH_ITEM (RigidBody, body, bodies->list) {
        SolverBody *base = body->base;
        const RigidBody *root = &bodies->list.items[body->root];
        if (!base->turned && !is_owned(root)) {
            set->has_dynamic |= base->role == ROLE_DYNAMIC;
            continue;
        }
        if (root != body) store_part(set, body, root);
        if (base->role == ROLE_STATIC) continue;
        base->extent = box_grown(base->extent, 2 * swing_of(&body->motion));
        base->role = ROLE_KINEMATIC;
        base->mobility = 0;
        base->is_solved = root->is_dynamic || root->spin != 0;
        base->needs_query = false;
        set->has_moving_kinematic |= others_move && !is_zero(base->motion);
        if (others_move) broad_phase_move(broad, base);
    }
}
