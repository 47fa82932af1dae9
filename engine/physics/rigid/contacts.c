#include "physics/rigid/contacts.h"

#include "physics/collision/escape.h"
#include "physics/common/motion.h"
#include "physics/rigid/seams.h"
#include "platform/parallel.h"

/* Terrain is searched this many pixels ahead. Beyond that, continuous.h stops the body. */
#define LOOK_AHEAD 256.0

/* How near a time of impact brings two shapes. */
#define IMPACT_TOLERANCE 0.25

/* The balls of a heap rub on each other, and on walls, at least this much. Without any friction it goes on
 * shifting for a long time. */
#define HEAP_FRICTION 0.05F

enum { PAIRS_IN_TASK = 512 };

void contacts_begin_step(ContactFinder *finder) {
    Storage *storage = finder->bodies->set->storage;
    if (!finder->contacts.heap) storage_clear(storage, &finder->contacts);
    storage_clear(storage, &finder->former);
    RigidContacts spare = finder->former;
    finder->former = finder->contacts;
    finder->contacts = spare;
    finder->first_fixed = finder->first_former.count = 0;
    storage_clear(storage, &finder->moving_pairs);
    storage_clear(storage, &finder->fixed_pairs);
}

void contacts_renumber(RigidContacts *contacts, const Proxies *proxies) {
    size_t kept = 0, count = proxies->list.count;
    FOR_EACH_ITEM (RigidContact, contact, *contacts) {
        contact->proxy_a = proxies->new_index.items[contact->proxy_a];
        if (contact->proxy_b != NONE) contact->proxy_b = proxies->new_index.items[contact->proxy_b];
        if (contact->proxy_a < count && (contact->proxy_b < count || contact->proxy_b == NONE))
            contacts->items[kept++] = *contact;
    }
    contacts->count = kept;
}

/* The hash is linear, so that neighbours in the scene stay neighbours in memory. */
static inline uint32_t *bucket_of(const ContactFinder *finder, uint32_t a, uint32_t b, uint32_t pieces) {
    return &finder->first_former.items[(5 * a + b + pieces) & (finder->first_former.count - 1)];
}

static void index_former(ContactFinder *finder, const SolverSet *set) {
    size_t size = 1;
    while (size < 2 * finder->former.count) size *= 2;
    storage_zero(set->storage, &finder->first_former, size);
    for (uint32_t i = 0; i < finder->former.count; i++) {
        RigidContact *contact = &finder->former.items[i];
        uint32_t *first = bucket_of(finder, contact->proxy_a, contact->proxy_b, contact->pieces);
        contact->next = *first;
        *first = i + 1;
    }
}

static inline const RigidContact *find_former(const ContactFinder *finder, uint32_t a, uint32_t b,
                                              uint32_t pieces) {
    for (uint32_t at = finder->first_former.count ? *bucket_of(finder, a, b, pieces) : 0; at;) {
        const RigidContact *contact = &finder->former.items[at - 1];
        if (contact->proxy_a == a && contact->proxy_b == b && contact->pieces == pieces) return contact;
        at = contact->next;
    }
    return NULL;
}

bool contacts_has_flipped(const ContactFinder *finder, const RigidContact *contact) {
    const RigidContact *former = find_former(finder, contact->proxy_a, contact->proxy_b, contact->pieces);
    return former && dot(normal_of(former), normal_of(contact)) < -GROUND_NORMAL;
}

/* Returns the fraction of the step at which the touch holds, or more than 1 if they do not meet. Shapes that
 * are fast for their size are followed to their impact: the normal that they have now could be far from the
 * one then, and would turn aside what only passes by. */
INLINED double find_touch(const Convex *a, const Motion *of_a, const Convex *b, const Motion *of_b,
                          Touch *touch) {
    Vector travel = minus(of_a->travel, of_b->travel);
    double swing = swing_of(of_a) + swing_of(of_b), speed = fabs(travel.x) + fabs(travel.y) + swing;
    convex_touch(a, b, SPECULATIVE_MARGIN + speed, touch);
    bool is_slow = speed <= greater(lesser(a->radius, b->radius) / 2, SPECULATIVE_MARGIN);
    if (touch->gap > SPECULATIVE_MARGIN &&
        touch->gap > most_closing(of_a, of_b, touch->normal) + IMPACT_TOLERANCE)
        return INFINITY;
    if (touch->count > 0 && (is_slow || touch->gap <= IMPACT_TOLERANCE)) return 0;
    if (is_slow && speed < IMPACT_TOLERANCE) return INFINITY;
    double fraction = convex_time_of_impact(a, of_a, b, of_b, 0, IMPACT_TOLERANCE, touch);
    if (fraction <= 1 && touch->count == 0)
        fraction = convex_time_of_impact(a, of_a, b, of_b, -IMPACT_TOLERANCE, IMPACT_TOLERANCE / 2, touch);
    return touch->count > 0 ? fraction : INFINITY;
}

/* Between upright bodies there is friction only underfoot, as there is outside a heap. */
static inline float friction_between(const RigidBody *a, const RigidBody *b, Vector normal) {
    float friction = (float)greater(a->base->tuning->friction, b->base->tuning->friction);
    if (a->turns || (b->turns && b->is_dynamic)) return friction;
    bool is_underfoot = is_ground_for(a->base, normal) || is_ground_for(b->base, opposite(normal));
    bool is_in_heap =
        a->base->former_sides & SIDE_IN_HEAP && a->gravity != 0 && (b->is_dynamic || !is_underfoot);
    float least = is_in_heap ? HEAP_FRICTION : 0;
    return is_underfoot && friction > least ? friction : least;
}

/* The speed at which they part after a hit. Gravity adds to it over the gap, so that a bounce keeps its
 * energy. One that is lower than a few steps of flight cannot be followed. Points that were parting may close
 * in turn: a rebound elsewhere that had to push them apart too would add energy. */
static float rebound_of(const SolverSet *set, const RigidBody *a, const RigidBody *b, Vector normal,
                        const ContactPoint *point) {
    double closing =
        dot(minus(b->velocity, a->velocity), normal) + point->arm_b * b->spin - point->arm_a * a->spin;
    double gravity = a->gravity, pull = (b->gravity - gravity) * normal.y;
    double square = closing * fabs(closing) + 2 * pull * greater(point->gap, 0), speed = sqrt(fabs(square));
    double bounce = greater(a->base->bounce, b->base->bounce);
    double least = (bounce < 1 ? 3 : 1.01) * fabs(gravity) * greater(fabs(normal.y), 0.25) * set->seconds;
    return speed * lesser(bounce, 1) > greater(least, 1)
               ? (float)copysign(lesser(speed * bounce, SPEED_LIMIT), square)
               : 0;
}

static inline void start_warm(const ContactFinder *finder, RigidContact *contact) {
    const RigidContact *former = find_former(finder, contact->proxy_a, contact->proxy_b, contact->pieces);
    if (!former || dot(normal_of(former), normal_of(contact)) < 0.8) return;
    ContactConstraint *new = &contact->constraint;
    const ContactConstraint *old = &former->constraint;
    bool has_second = new->points[1].gap < NO_POINT;
    new->points[0].force = old->points[0].force + (has_second ? 0 : old->points[1].force);
    new->points[1].force = has_second ? old->points[1].force : 0;
    new->friction_force = new->friction > 0 ? old->friction_force : 0;
}

/* The gaps of a touch that lies ahead are taken back to the start of the step. */
INLINED void make_contact(const ContactFinder *finder, RigidContact *contact, Pair pair, uint32_t pieces,
                          const Touch *touch, double fraction) {
    const RigidBody *a = &finder->bodies->list.items[pair.a], *b = &finder->bodies->list.items[pair.b];
    Vector normal = touch->normal, tangent = perpendicular(normal);
    Vector centre_a = centre_at(&a->motion, fraction), centre_b = centre_at(&b->motion, fraction);
    /* Member by member, since compilers clear a struct of this size with a slow instruction. */
    ContactConstraint *constraint = &contact->constraint;
    constraint->normal_x = (float)normal.x, constraint->normal_y = (float)normal.y;
    constraint->friction = friction_between(a, b, normal);
    constraint->is_stiff = !b->is_dynamic | !(a->turns | b->turns);
    constraint->friction_arm_a = constraint->friction_arm_b = constraint->friction_force = 0;
    constraint->points[1] = (ContactPoint){.gap = NO_POINT};
    constraint->rebounds[0] = constraint->rebounds[1] = 0;
    contact->a = pair.a, contact->b = pair.b, contact->roots = (Pair){a->root, b->root};
    contact->proxy_a = a->proxy, contact->proxy_b = b->proxy, contact->pieces = pieces;
    contact->side = contact->record_flags = 0;
    for (int i = 0; i < touch->count; i++) {
        double arm_a = a->turns ? cross(minus(touch->points[i], centre_a), normal) : 0;
        double arm_b = b->turns ? cross(minus(touch->points[i], centre_b), normal) : 0, gap = touch->gaps[i];
        if (fraction > 0)
            gap = greater(0, gap - fraction * (dot(minus(a->motion.travel, b->motion.travel), normal) +
                                               arm_a * a->motion.angle - arm_b * b->motion.angle));
        contact->constraint.points[i] =
            (ContactPoint){(float)arm_a, (float)arm_b, (float)lesser(gap, NO_POINT / 2), 0};
    }
    int deepest = touch->count > 1 && touch->gaps[1] < touch->gaps[0];
    Vector on_b = touch->points[deepest], on_a = along(on_b, normal, touch->gaps[deepest]);
    if (a->turns) contact->constraint.friction_arm_a = (float)cross(minus(on_a, centre_a), tangent);
    if (b->turns) contact->constraint.friction_arm_b = (float)cross(minus(on_b, centre_b), tangent);
    for (int i = 0; i < touch->count && a->base->bounce + b->base->bounce > 0; i++)
        contact->constraint.rebounds[i] =
            rebound_of(finder->bodies->set, a, b, normal, &contact->constraint.points[i]);
    start_warm(finder, contact);
}

/* One piece of a dynamic body, against all the pieces of some others. */
typedef struct Encounter {
    ContactFinder *finder;
    const SolverSet *set;
    const Pair *pairs;    /* All have the same `a`. */
    const uint32_t *next; /* From each pair to the next, counted from 1; NULL for only one. */
    uint32_t first;
    const Piece *own;
} Encounter;

static uint32_t pieces_key(const Piece *a, const Piece *b) {
    return a->number * 0x9e3779b1U + b->number;
}

static bool holds_up(const Encounter *encounter, const Piece *upper, const Piece *one_way,
                     const Piece *other) {
    const SolverSet *set = encounter->set;
    const RigidContact *former =
        find_former(encounter->finder, solver_body(set, encounter->own->body)->proxy,
                    solver_body(set, other->body)->proxy, pieces_key(encounter->own, other));
    return is_above(&upper->convex, &one_way->convex, former ? greater(0, -former->constraint.end_gap) : 0);
}

/* A one-way body that can be pushed still stands on the ground. */
static void list_piece(void *context, const Piece *piece) {
    const Encounter *encounter = context;
    const Piece *own = encounter->own;
    bool is_dynamic = encounter->finder->bodies->list.items[piece->body].is_dynamic;
    if (piece->one_way && !holds_up(encounter, own, piece, piece)) return;
    if (own->one_way && is_dynamic && !holds_up(encounter, piece, own, piece)) return;
    const RigidBody *root = root_of(encounter->finder->bodies, piece->body);
    Piece *listed = array_push(&encounter->finder->pieces);
    *listed = *piece;
    listed->frame = root->is_dynamic || is_moving(root) ? root->root : 0;
}

static void meet_piece(const Encounter *encounter, const Piece *piece) {
    ContactFinder *finder = encounter->finder;
    const Piece *own = encounter->own;
    const Motion *motion = &finder->bodies->list.items[piece->body].motion;
    Touch touch;
    double fraction = find_touch(&own->convex, &finder->bodies->list.items[own->body].motion, &piece->convex,
                                 motion, &touch);
    if (fraction > 1) return;
    Touch then = touch;
    if (fraction > 0) {
        Isometry move = isometry_about(motion->centre, turn_of(motion->angle * fraction),
                                       times(motion->travel, fraction));
        for (int i = 0; i < touch.count; i++) touch.points[i] = isometry_undo(&move, touch.points[i]);
        touch.normal = turned_back(touch.normal, move.turn);
    }
    Seam seam =
        seams_judge((PieceSpan){finder->pieces.items, finder->pieces.count}, piece, &own->convex, &touch);
    if (seam == SEAM_HIDDEN || (piece->one_way && touch.normal.y > -GROUND_NORMAL)) return;
    make_contact(finder, array_push(&finder->contacts), (Pair){own->body, piece->body},
                 pieces_key(own, piece), seam == SEAM_NONE ? &then : &touch,
                 seam == SEAM_NONE ? fraction : 0);
}

static void meet_pieces(void *context, const Piece *own) {
    Encounter *encounter = context;
    ContactFinder *finder = encounter->finder;
    const RigidBody *bodies = finder->bodies->list.items;
    const Motion *motion = &bodies[own->body].motion;
    Box bounds = box_grown(convex_bounds(&own->convex), SPECULATIVE_MARGIN + swing_of(motion));
    encounter->own = own;
    storage_clear(encounter->set->storage, &finder->pieces);
    for (uint32_t at = encounter->first; at; at = encounter->next ? encounter->next[at - 1] : 0) {
        const RigidBody *other = &bodies[encounter->pairs[at - 1].b];
        Vector travel = minus(motion->travel, other->motion.travel);
        if (other->base->kind == SHAPE_TERRAIN && !other->base->turned &&
            dot(travel, travel) > LOOK_AHEAD * LOOK_AHEAD)
            travel = times(unit(travel), LOOK_AHEAD);
        visit_pieces(encounter->set, other->base,
                     box_grown(box_swept(bounds, travel), swing_of(&other->motion)), (Vector){0, 0},
                     &(double){1}, list_piece, encounter);
    }
    FOR_EACH_ITEM (const Piece, piece, finder->pieces) meet_piece(encounter, piece);
}

static void meet(ContactFinder *finder, const Pair *pairs, const uint32_t *next, uint32_t first) {
    Encounter encounter = {finder, finder->bodies->set, pairs, next, .first = first};
    visit_all_pieces(encounter.set, solver_body(encounter.set, pairs[first - 1].a), meet_pieces, &encounter);
}

/* Seams are found among b's pieces, so a body with many goes second. */
static void meet_pair(ContactFinder *finder, Pair pair) {
    const RigidBody *a = &finder->bodies->list.items[pair.a], *b = &finder->bodies->list.items[pair.b];
    if (b->is_dynamic && !has_one_piece(finder->bodies->set, a->base)) pair = (Pair){pair.b, pair.a};
    meet(finder, &pair, NULL, 1);
}

bool contacts_would_touch(ContactFinder *finder, Pair pair) {
    meet_pair(finder, pair);
    bool touches = finder->contacts.count > 0;
    finder->contacts.count = 0;
    return touches;
}

static size_t task_size(size_t count) {
    return PAIRS_IN_TASK + count / PARALLEL_TASK_LIMIT;
}

/* A count of -1 marks a body that must be met piece by piece. */
static unsigned make_shapes(void *context, size_t first, size_t end) {
    ContactFinder *finder = context;
    const SolverSet *set = finder->bodies->set;
    for (size_t id = first; id < end; id++) {
        const RigidBody *body = &finder->bodies->list.items[id];
        finder->shapes.items[id].count = -1;
        if (root_of(finder->bodies, id)->is_near && has_one_piece(set, body->base) && !body->base->one_way)
            set_only_piece(set, body->base, &finder->shapes.items[id]);
    }
    return 0;
}

static inline bool are_plain(const ContactFinder *finder, Pair pair) {
    return (finder->shapes.items[pair.a].count | finder->shapes.items[pair.b].count) >= 0;
}

/* Each task puts its contacts where its pairs begin. */
static void meet_plain_pairs(void *context, size_t task) {
    ContactFinder *finder = context;
    const RigidBody *bodies = finder->bodies->list.items;
    size_t count = finder->moving_pairs.count, size = task_size(count), end = task * size;
    for (size_t i = task * size; i < count && i < (task + 1) * size; i++) {
        Pair pair = finder->moving_pairs.items[i];
        if (!are_plain(finder, pair)) continue;
        const Convex *a = &finder->shapes.items[pair.a], *b = &finder->shapes.items[pair.b];
        Touch touch;
        double fraction = find_touch(a, &bodies[pair.a].motion, b, &bodies[pair.b].motion, &touch);
        if (fraction > 1) continue;
        if (a->count + b->count == 0 && is_zero(minus(a->centre, b->centre)))
            touch.normal = parting_direction(bodies[pair.a].base->proxy, bodies[pair.b].base->proxy);
        make_contact(finder, &finder->contacts.items[end++], pair, 0, &touch, fraction);
    }
    finder->task_counts.items[task] = (uint32_t)(end - task * size);
}

static void meet_moving_pairs(ContactFinder *finder, Storage *storage) {
    size_t count = finder->moving_pairs.count, size = task_size(count), bodies = finder->bodies->list.count;
    if (count == 0) return;
    storage_clear(storage, &finder->shapes);
    array_resize(&finder->shapes, bodies);
    parallel_ranges(bodies, make_shapes, finder);
    storage_zero(storage, &finder->task_counts, (count - 1) / size + 1);
    array_reserve(&finder->contacts, count);
    parallel_for(finder->task_counts.count, meet_plain_pairs, finder);
    RigidContact *contacts = finder->contacts.items;
    for (size_t task = 0; task < finder->task_counts.count; task++) {
        size_t made = finder->task_counts.items[task];
        if (finder->contacts.count < task * size)
            memmove(contacts + finder->contacts.count, contacts + task * size, made * sizeof *contacts);
        finder->contacts.count += made;
    }
    FOR_EACH_ITEM (const Pair, pair, finder->moving_pairs)
        if (!are_plain(finder, *pair)) meet_pair(finder, *pair);
}

/* A body meets all its immovable neighbours at once, since a seam may lie between any two. */
static void meet_fixed_pairs(ContactFinder *finder, Storage *storage) {
    const Pairs *pairs = &finder->fixed_pairs;
    if (pairs->count == 0) return;
    storage_zero(storage, &finder->first_fixed_pair, finder->bodies->list.count);
    storage_zero(storage, &finder->next_fixed_pair, pairs->count);
    uint32_t *first = finder->first_fixed_pair.items, *next = finder->next_fixed_pair.items;
    for (uint32_t i = 0; i < pairs->count; i++) {
        next[i] = first[pairs->items[i].a];
        first[pairs->items[i].a] = i + 1;
    }
    for (uint32_t i = 0; i < pairs->count; i++)
        if (first[pairs->items[i].a] == i + 1) meet(finder, pairs->items, next, i + 1);
}

void contacts_find(ContactFinder *finder) {
    const SolverSet *set = finder->bodies->set;
    if (finder->former.count > 0) index_former(finder, set);
    meet_moving_pairs(finder, set->storage);
    finder->first_fixed = finder->contacts.count;
    meet_fixed_pairs(finder, set->storage);
}
