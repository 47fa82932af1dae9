#include "physics/rigid/continuous.h"

#include "physics/collision/shape_cast.h"

enum { PROJECTION_ROUNDS = 4, SLIDE_LIMIT = 4 };

/* Moves a body back along a contact's normal, if it has sunk too deep. Returns whether it had. */
static bool project(const RigidBodies *bodies, const RigidContact *contact) {
    RigidBody *body = root_of(bodies, contact->a);
    const Motion *other = &root_of(bodies, contact->b)->motion;
    Vector normal = normal_of(contact);
    double depth = body->turns ? allowed_depth(bodies->set, solver_body(bodies->set, contact->a)) : 0,
           lack = 0;
    double parting = dot(minus(body->motion.travel, other->travel), normal);
    for (const ContactPoint *point = contact->constraint.points; point < contact->constraint.points + 2;
         point++) {
        double gap = point->gap + parting + point->arm_a * body->motion.angle - point->arm_b * other->angle;
        lack = greater(lack, lesser(point->gap, -depth) - gap);
    }
    body->motion.travel = along(body->motion.travel, normal, lack);
    return lack > 1e-4;
}

/* Upright bodies also keep out of kinematic ones. Static solids come second, so that they win. */
static void project_all(const RigidBodies *bodies, const ContactFinder *finder) {
    bool any_moved = true;
    for (int round = 0; round < PROJECTION_ROUNDS && any_moved; round++) {
        any_moved = false;
        for (int statics = !bodies->set->has_moving_kinematic; statics < 2; statics++)
            for (size_t i = finder->first_fixed; i < finder->contacts.count; i++) {
                const RigidContact *contact = &finder->contacts.items[i];
                const RigidBody *body = root_of(bodies, contact->a), *other = root_of(bodies, contact->b);
                if (is_owned(body) && (statics ? !is_moving(other) : is_moving(other) && !body->turns))
                    any_moved |= project(bodies, contact);
            }
    }
}

/* Follows the travel along whatever static solids it meets. */
static void slide(BroadPhase *broad, RigidBody *body) {
    SolverBody *base = body->base;
    Vector start = base->position, rest = body->motion.travel;
    for (int round = 0; round < SLIDE_LIMIT && !is_zero(rest); round++) {
        Obstacle obstacle = shape_cast(broad, base, rest, 0, ROLE_STATIC);
        base->position = along(base->position, rest, obstacle.hit.fraction);
        if (!obstacle.body) break;
        snap_to_face(base, &obstacle.hit);
        rest = times(rest, 1 - obstacle.hit.fraction);
        rest = along(rest, obstacle.hit.normal, -dot(rest, obstacle.hit.normal));
    }
    body->motion.travel = minus(base->position, start);
    base->position = start;
}

typedef struct Advance {
    BroadPhase *broad;
    const SolverBody *body;
    Motion motion;
    double depth, fraction;
    const Piece *own;
    Box bounds; /* Of that piece, however it turns. */
} Advance;

static void advance_to_piece(void *context, const Piece *piece) {
    Advance *advance = context;
    const Convex *own = &advance->own->convex;
    if (piece->one_way && !is_above(own, &piece->convex, 0)) return;
    Touch touch;
    convex_touch(own, &piece->convex, -INFINITY, &touch);
    /* One that has sunk in needs some room to slide, but ever less, or it would work its way through. */
    double sunk = greater(-touch.gap, 0), room = greater(advance->depth - sunk / 1.5, advance->depth / 256);
    double fraction = convex_time_of_impact(own, &advance->motion, &piece->convex, &(Motion){.angle = 0},
                                            -sunk - room, room / 2, &touch);
    if (!piece->one_way || touch.normal.y <= -GROUND_NORMAL)
        advance->fraction = lesser(advance->fraction, fraction);
}

static bool advance_to_body(void *context, SolverBody *other) {
    Advance *advance = context;
    if (other->role != ROLE_STATIC || other->sensor) return true;
    visit_pieces(advance->broad->set, other, advance->bounds, advance->motion.travel, &advance->fraction,
                 advance_to_piece, advance);
    return true;
}

static void advance_piece(void *context, const Piece *own) {
    Advance *advance = context;
    advance->own = own;
    advance->bounds = box_grown(convex_bounds(&own->convex), swing_of(&advance->motion));
    Box path = box_swept(advance->bounds, advance->motion.travel);
    if (!broad_phase_query(advance->broad, advance->body, path, TREE_IMMOVABLE, advance_to_body, advance))
        advance->fraction = 0;
}

/* Whether a static solid can lie in its way. */
static inline bool may_meet_static(const Continuous *stage, const BroadPhase *broad, const SolverBody *base,
                                   const Motion *motion) {
    if (base->sensor || !base->filter.roles || (!base->filter.mask && broad->set->floor == INFINITY))
        return false;
    Box path = box_swept(box_grown(box_at(base, 0), swing_of(motion)), motion->travel);
    return stage->has_static.items[base->id] || broad->is_crowded || base->needs_query ||
           path.bottom > broad->set->floor || !tree_covers(&broad->tree, base->proxy, path);
}

static void limit_body(Continuous *stage, BroadPhase *broad, RigidBody *body, RigidBody *root) {
    Motion motion = root->motion;
    motion.reach = body->motion.reach;
    if (!may_meet_static(stage, broad, body->base, &motion)) return;
    if (!root->base->turned && !root->is_compound) {
        slide(broad, root);
        return;
    }
    double depth = allowed_depth(broad->set, body->base);
    if (fabs(motion.travel.x) + fabs(motion.travel.y) + fabs(motion.angle) * motion.reach <= depth) return;
    Advance advance = {broad, body->base, motion, depth, .fraction = 1};
    visit_all_pieces(broad->set, body->base, advance_piece, &advance);
    if (advance.fraction < 1)
        *array_push(&stage->stops) =
            (Stop){root->root, times(motion.travel, advance.fraction), motion.angle * advance.fraction};
}

void continuous_limit(Continuous *stage, const ContactFinder *finder, BroadPhase *broad) {
    RigidBodies *bodies = stage->bodies;
    size_t count = bodies->list.count;
    if (broad->set->floor == INFINITY && !tree_has_role(&broad->tree, TREE_IMMOVABLE)) return;
    project_all(bodies, finder);
    storage_zero(bodies->set->storage, &stage->has_static, count);
    FOR_EACH_ITEM (const Pair, pair, finder->fixed_pairs)
        stage->has_static.items[pair->a] |= solver_body(bodies->set, pair->b)->role == ROLE_STATIC;
    storage_clear(bodies->set->storage, &stage->stops);
    FOR_EACH_FIXED (RigidBody, body, bodies->list) {
        RigidBody *root = &bodies->list.items[body->root];
        if (root->is_solved & !root->is_guest) limit_body(stage, broad, body, root);
    }
    /* Of a body's shapes, the one that is stopped soonest decides. */
    FOR_EACH_ITEM (const Stop, stop, stage->stops) {
        Motion *motion = &bodies->list.items[stop->root].motion;
        if (magnitude(stop->travel) + fabs(stop->angle) >= magnitude(motion->travel) + fabs(motion->angle))
            continue;
        motion->travel = stop->travel;
        motion->angle = stop->angle;
    }
}
