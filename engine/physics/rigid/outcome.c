#include "physics/rigid/outcome.h"

#include "physics/common/motion.h"
#include "platform/parallel.h"

/* A standing body that rises or sinks slower than this, in pixels per second, reads as doing neither. */
#define STANDING_SPEED 1.0

static inline ContactRecord record_of(const RigidContact *contact, float time) {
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

/* The sides that a contact gives a body, whose normal points in. One that is wedged between steep neighbours
 * stands on them too. Nothing here branches on the normal, which is unpredictable. */
static inline unsigned with_side(unsigned sides, float x, float y, bool may_wedge) {
    unsigned level = SIDE_ABOVE - (y < 0), upright = SIDE_RIGHT - (x > 0) * (SIDE_RIGHT - SIDE_LEFT);
    unsigned is_level = fabsf(y) >= (float)GROUND_NORMAL;
    bool is_wedged = may_wedge & (y < 0) & ((sides & (upright ^ (SIDE_LEFT | SIDE_RIGHT))) != 0);
    return sides | is_level * level | !is_level * upright | is_wedged * SIDE_BELOW;
}

static inline unsigned heap_bit(const RigidBody *body, bool presses) {
    return (presses & (body->base->kind == SHAPE_CIRCLE) & !body->is_guest) * SIDE_IN_HEAP;
}

static inline void note_sides(RigidBody *a, RigidBody *b, const RigidContact *contact) {
    const ContactConstraint *constraint = &contact->constraint;
    float x = constraint->normal_x, y = constraint->normal_y;
    bool has_hit = constraint->impulse > 0,
         touches = (constraint->end_gap <= (float)TOUCHING_GAP) & (contact->record_flags != RECORD_TOUCHED);
    bool presses = b->is_dynamic && !(a->turns | b->turns) && greater(a->base->bounce, b->base->bounce) < 1;
    presses &= has_hit | (constraint->end_gap < (float)-TOUCHING_GAP);
    unsigned of_a = a->base->sides, of_b = b->base->sides;
    of_a |= touches * with_side(of_a, x, y, has_hit & (a->gravity > 0) & !a->is_guest) | heap_bit(a, presses);
    of_b |=
        touches * with_side(of_b, -x, -y, has_hit & (b->gravity > 0) & !b->is_guest) | heap_bit(b, presses);
    a->base->sides = (uint8_t)(of_a | (has_hit & (y <= (float)-GROUND_NORMAL)) * SIDE_STRUCK);
    if (b->is_dynamic || b->base->role == ROLE_KINEMATIC) b->base->sides = (uint8_t)of_b;
    if (!b->is_dynamic) b->base->has_rider |= touches && is_ground_for(a->base, normal_of(contact));
}

static inline bool is_left_to_arcade(const RigidBody *guest, const RigidBody *other, Vector normal) {
    return guest->is_guest && (is_ground_for(guest->base, normal) || (!is_owned(other) && other->spin == 0));
}

/* After a bounce, the forces of the hit would be a bad guess for the next step. */
static inline uint8_t flags_of(ContactConstraint *constraint, float first_gap) {
    const ContactPoint *points = constraint->points;
    bool has_hit = constraint->impulse > 0;
    if (constraint->rebounds[points[1].gap < points[0].gap] > 0 && has_hit) {
        constraint->points[0].force = constraint->points[1].force = constraint->friction_force = 0;
        return RECORD_TOUCHED;
    }
    bool lasts = constraint->end_gap <= (float)has_hit * (float)TOUCHING_GAP;
    return (uint8_t)(lasts * RECORD_TOUCHING | (has_hit | (first_gap < 0)) * RECORD_TOUCHED |
                     (constraint->end_gap < (float)SPECULATIVE_MARGIN) * RECORD_NEAR);
}

/* About when a gap closed, which orders the events. */
static float time_of(const RigidBody *a, const RigidBody *b, const RigidContact *contact, float gap,
                     float seconds) {
    float speed = fabsf((float)dot(minus(a->base->motion, b->base->motion), normal_of(contact)));
    return speed * seconds > gap ? gap / speed : seconds;
}

void outcome_log(ContactFinder *finder, ContactLog *log) {
    RigidBody *bodies = finder->bodies->list.items;
    float seconds = (float)finder->bodies->set->seconds;
    array_reserve(&log->present.list, log->present.list.count + finder->contacts.count);
    ContactRecord *records = log->present.list.items;
    size_t count = log->present.list.count;
    FOR_EACH_FIXED (RigidContact, contact, finder->contacts) {
        RigidBody *a = &bodies[contact->roots.a], *b = &bodies[contact->roots.b];
        float gap = first_gap_of(contact);
        if (is_left_to_arcade(a, b, normal_of(contact)) ||
            is_left_to_arcade(b, a, opposite(normal_of(contact))))
            continue;
        contact->record_flags = flags_of(&contact->constraint, gap);
        if (!b->is_dynamic)
            contact->side = contact_record(a->base, bodies[contact->b].base, normal_of(contact), 0, 0).side;
        records[count] =
            record_of(contact, gap > (float)SPECULATIVE_MARGIN ? time_of(a, b, contact, gap, seconds) : 0);
        count += contact->record_flags != 0;
        note_sides(a, b, contact);
    }
    log->present.list.count = count;
}

static inline bool is_rigid(const RigidBody *bodies, uint32_t id) {
    return bodies[id].isometry || bodies[id].root != id || is_owned(&bodies[id]);
}

void outcome_share_pairs(const RigidBodies *bodies, BroadPhase *broad, Pairs *sensor_pairs) {
    const RigidBody *list = bodies->list.items;
    Pair *pairs = broad->pairs.items;
    size_t kept = 0;
    FOR_EACH_FIXED (const Pair, pair, broad->pairs) {
        const RigidBody *a = &list[pair->a], *b = &list[pair->b];
        if ((is_owned(a) && is_owned(b) && !a->is_sensor && !b->is_sensor) || a->root == b->root) continue;
        bool a_is_rigid = is_rigid(list, pair->a), b_is_rigid = is_rigid(list, pair->b);
        if ((a_is_rigid | b_is_rigid) && is_sensor_pair(a->base, b->base))
            *array_push(sensor_pairs) = *pair;
        else if (!a_is_rigid)
            pairs[kept++] = *pair;
        else if (!b_is_rigid && b->base->role > ROLE_KINEMATIC)
            pairs[kept++] = (Pair){pair->b, pair->a};
    }
    broad->pairs.count = kept;
}

/* How far the figure's (x, y) moves. A figure is drawn turned about its pivot, wherever its mass is. */
static inline Vector figure_travel(const SolverSet *set, const RigidBody *root) {
    const Motion *motion = &root->motion;
    if (!root->is_offset || motion->angle == 0) return motion->travel;
    const PlacedCollider *placed = &turned_body(set, root->base->proxy)->placed;
    Vector arm = minus(isometry_apply(&placed->isometry, placed->pivot), motion->centre);
    return plus(motion->travel, minus(turned(arm, turn_of(motion->angle)), arm));
}

/* A body that nothing holds has flown as was expected of it. */
static inline Vector own_velocity(const Guests *guests, const RigidBody *body, uint8_t *sides) {
    const SolverBody *base = body->base;
    Vector velocity = body->velocity;
    if (!body->is_held) velocity.y = half_kick(base->motion.y, base->gravity, guests->bodies->set->seconds);
    if (!body->turns && body->is_grounded && body->gravity != 0 && *sides & ~SIDE_STRUCK) {
        *sides |= SIDE_RESTING;
        velocity = minus(velocity, carry_of(guests, body->root));
        if ((fabs(velocity.y) < STANDING_SPEED) & *sides & SIDE_BELOW) velocity.y = 0;
    }
    return plus(speed_limited(velocity, base->tuning), (Vector){0, 0});
}

/* Writes to the body's own state, and returns what is to be written to its transform. */
static inline Pose store_root(const Guests *guests, const SolverSet *set, const RigidBody *body,
                              double rate) {
    SolverBody *base = body->base;
    Body *state = base->body;
    Pose pose = {base->transform, body->turns ? state->tuning : NULL, body->motion.angle,
                 .moves = body->is_dynamic};
    if (!body->is_dynamic) return pose;
    uint8_t sides = body->is_solved ? base->sides : base->former_sides;
    Vector travel = figure_travel(set, body),
           velocity = body->is_solved ? own_velocity(guests, body, &sides) : (Vector){0, 0};
    pose.position = plus(base->position, travel);
    base->motion = times(travel, rate);
    state->vx = velocity.x;
    state->vy = velocity.y;
    if (body->turns) state->tuning->spin = within(body->spin, SPEED_LIMIT) + 0;
    state->sides = base->sides = sides;
    return pose;
}

enum { FOUND_PART = 1, FOUND_LEFT_OVER = 2 };

static unsigned store_roots(const Guests *guests, size_t first, size_t end) {
    const RigidBodies *bodies = guests->bodies;
    double rate = 1 / bodies->set->seconds;
    unsigned found = 0;
    for (size_t id = first; id < end; id++) {
        const RigidBody *body = &bodies->list.items[id];
        Pose *pose = &bodies->poses.items[id];
        if (body->root == id && is_owned(body) | body->turns)
            *pose = store_root(guests, bodies->set, body, rate);
        else
            pose->turning = NULL, pose->moves = false;
        if (body->root != id)
            found |= FOUND_PART;
        else if (!is_owned(body) && body->base->role > ROLE_STATIC)
            found |= FOUND_LEFT_OVER;
    }
    return found;
}

static inline double angle_after(const Pose *pose) {
    return within(pose->transform->rotation + pose->turn, SPEED_LIMIT);
}

/* The next step needs each angle's sine and cosine. In a loop of their own the processor overlaps several. */
static void store_turns(const RigidBodies *bodies, size_t first, size_t end) {
    for (const Pose *pose = bodies->poses.items + first; first++ < end; pose++) {
        if (!pose->turning) continue;
        double angle = pose->turning->known_angle = angle_after(pose);
        pose->turning->known_turn = turn_of(angle);
    }
}

static unsigned store_range(void *context, size_t first, size_t end) {
    const Guests *guests = context;
    unsigned found = 0;
    for (size_t next = first; first < end; first = next) {
        next = end - first > CACHED_BODIES ? first + CACHED_BODIES : end;
        found |= store_roots(guests, first, next);
        store_turns(guests->bodies, first, next);
    }
    return found;
}

/* A part's own (x, y) never changes, so it is given as if it moved there along with its root. */
static void store_part(const SolverSet *set, RigidBody *part, const RigidBody *root) {
    SolverBody *base = part->base;
    part->motion = (Motion){root->motion.centre, root->motion.travel, root->motion.angle, part->motion.reach};
    base->motion = root->base->motion;
    base->position = along(figure_position(base->figure), base->motion, -set->seconds);
    base->extent = box_moved(placed_bounds(&turned_body(set, base->proxy)->placed), opposite(base->position));
}

/* For the arcade and the classic solver. */
static void make_kinematic(BroadPhase *broad, const RigidBody *body, const RigidBody *root) {
    SolverBody *base = body->base;
    base->extent = box_grown(base->extent, 2 * swing_of(&body->motion));
    base->role = ROLE_KINEMATIC;
    base->mobility = 0;
    base->is_solved = root->is_dynamic || root->spin != 0;
    base->needs_query = false;
    broad->set->has_moving_kinematic |= !is_zero(base->motion);
    if (broad->set->has_classic || broad->pairs.count > 0) broad_phase_move(broad, base);
}

bool outcome_store(Guests *guests, BroadPhase *broad) {
    RigidBodies *bodies = guests->bodies;
    SolverSet *set = bodies->set;
    storage_clear(set->storage, &bodies->poses);
    array_resize(&bodies->poses, bodies->list.count);
    unsigned found = parallel_ranges(bodies->list.count, store_range, guests);
    /* Figures may share a transform, so one thread writes them all. Their turns add up. */
    FOR_EACH_FIXED (const Pose, pose, bodies->poses) {
        if (pose->turning) pose->transform->rotation = angle_after(pose);
        if (pose->moves) move_to(pose->transform, pose->position);
    }
    bool has_parts = found & FOUND_PART;
    bool any_is_left =
        found & FOUND_LEFT_OVER || broad->pairs.count > 0 || set->bodies.count > bodies->list.count;
    if (!any_is_left && !has_parts) return false;
    set->has_dynamic = false;
    FOR_EACH_FIXED (RigidBody, body, bodies->list) {
        const RigidBody *root = &bodies->list.items[body->root];
        if (root != body) store_part(set, body, root);
        if (!body->base->turned && !is_owned(root))
            set->has_dynamic |= body->is_dynamic;
        else if (body->base->role != ROLE_STATIC && any_is_left)
            make_kinematic(broad, body, root);
    }
    return any_is_left;
}
