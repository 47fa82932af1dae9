#include "physics/rigid/selection.h"

#include "physics/collision/escape.h"
#include "physics/common/union_find.h"

/* Balls that slide round each other part by up to about this many pixels in a step. */
#define LEANING_GAP 0.5

/* A cluster is small up to this many bodies, and a heap is lasting from this many steps on. */
enum { SMALL_CLUSTER = 64, LASTING_STEPS = 6 };

static inline bool is_upright_solid(const SolverBody *body) {
    return body->role == ROLE_DYNAMIC && !body->turned && !body->sensor;
}

/* Whether they press on each other, or one rests on the other, too gently to bounce. */
static bool leans(const SolverSet *set, const SolverBody *a, const SolverBody *b) {
    double bounce = greater(a->bounce, b->bounce);
    Shape of_a = shape_at(a, 0), of_b = shape_at(b, 0);
    if (bounce >= 1 || !box_touches(box_grown(of_a.box, LEANING_GAP), of_b.box)) return false;
    Manifold manifold = shape_collide(&of_a, &of_b);
    if (manifold.distance > LEANING_GAP || !is_oblique(manifold.normal) ||
        !shape_blocks(&of_a, &of_b, manifold))
        return false;
    double closing = dot(minus(b->motion, a->motion), manifold.normal);
    double weight = 3 * greater(fabs(a->gravity), fabs(b->gravity)) * set->seconds;
    bool rests = (a->former_sides | b->former_sides) & (SIDE_RESTING | SIDE_BELOW) && weight > 0;
    if (rests && fabs(closing) <= weight && manifold.distance <= SLOP) return true;
    return closing * set->seconds > greater(manifold.distance, 0) && closing * bounce <= (rests ? weight : 0);
}

static inline bool is_loose_ball(const SolverBody *body) {
    return (body->kind == SHAPE_CIRCLE) & !(body->former_sides & SIDE_IN_HEAP);
}

bool selection_find_heaps(BroadPhase *broad) {
    SolverSet *set = broad->set;
    bool any_is_loose = false, any_in_heap = false;
    if (!set->has_dead_ball) return false;
    FOR_EACH_BODY (body, set) {
        any_is_loose |= is_loose_ball(body) & (body->role == ROLE_DYNAMIC);
        any_in_heap |= body->former_sides & SIDE_IN_HEAP;
        uint8_t *steps = &body->body->heap_steps;
        *steps = body->former_sides & SIDE_IN_HEAP ? *steps + (*steps < UINT8_MAX) : 0;
    }
    for (size_t i = 0; any_is_loose && i < broad->pairs.count; i++) {
        SolverBody *a = solver_body(set, broad->pairs.items[i].a),
                   *b = solver_body(set, broad->pairs.items[i].b);
        if ((a->former_sides | b->former_sides) & SIDE_IN_HEAP || !(is_loose_ball(a) || is_loose_ball(b)))
            continue;
        if (!is_upright_solid(a) || !is_upright_solid(b) || !leans(set, a, b)) continue;
        (a->kind == SHAPE_CIRCLE ? a : b)->former_sides |= SIDE_IN_HEAP;
        any_in_heap = true;
    }
    return any_in_heap;
}

static inline bool can_block(const RigidBody *a, const RigidBody *b) {
    return a->is_dynamic & !a->is_sensor & !b->is_sensor & (a->root != b->root);
}

static inline bool is_lasting(const RigidBody *body) {
    const SolverBody *base = body->base;
    return body->is_seed &&
           (body->turns | body->has_joints | body->is_compound || base->body->heap_steps >= LASTING_STEPS);
}

static bool is_violent(const RigidBody *a, const RigidBody *b) {
    Vector travel = minus(a->motion.travel, b->motion.travel);
    double size =
        lesser(box_least_side(a->base->extent), b->is_dynamic ? box_least_side(b->base->extent) : INFINITY);
    return 4 * dot(travel, travel) > size * size;
}

/* What a spinning platform may hit is near too, since only the contact solver follows a turn. */
static void join_clusters(Clusters *clusters, const RigidBodies *bodies, const Pairs *pairs) {
    FOR_EACH_FIXED (const Pair, pair, *pairs) {
        const RigidBody *a = root_of(bodies, pair->a), *b = root_of(bodies, pair->b);
        if ((a->is_near & b->is_near) ||
            !can_block(&bodies->list.items[pair->a], &bodies->list.items[pair->b]))
            continue;
        Cluster *cluster = &clusters->list.items[a->root];
        if (b->is_dynamic) unite(clusters->parents.items, a->root, b->root);
        if (b->spin != 0) cluster->has_seed = cluster->is_lasting = true;
        cluster->is_violent |= is_violent(a, b);
    }
}

void selection_spread(Clusters *clusters, RigidBodies *bodies, BroadPhase *broad) {
    size_t count = bodies->list.count;
    RigidBody *list = bodies->list.items;
    bool any_is_left = false;
    for (uint32_t id = 0; bodies->has_upright && id < count; id++) {
        list[id].is_near = is_lasting(&list[id]);
        any_is_left |= list[id].is_dynamic & !list[id].is_near & (list[id].root == id);
    }
    if (!any_is_left) return;
    storage_zero(bodies->set->storage, &clusters->parents, count);
    storage_zero(bodies->set->storage, &clusters->list, count);
    for (uint32_t id = 0; id < count; id++) clusters->parents.items[id] = id;
    join_clusters(clusters, bodies, &broad->pairs);
    for (uint32_t id = 0; id < count; id++) {
        Cluster own = clusters->list.items[id],
                *whole = &clusters->list.items[set_of(clusters->parents.items, id)];
        whole->bodies++;
        whole->has_seed |= own.has_seed | list[id].is_seed;
        whole->is_lasting |= own.is_lasting | list[id].is_near;
        whole->is_violent |= own.is_violent;
    }
    for (uint32_t id = 0; id < count; id++) {
        Cluster whole = clusters->list.items[set_of(clusters->parents.items, id)];
        list[id].is_near =
            whole.has_seed && (whole.is_lasting || !whole.is_violent || whole.bodies > SMALL_CLUSTER);
        list[id].is_seed &= list[id].is_near;
    }
}

static inline bool concerns(const RigidBodies *bodies, Pair pair) {
    const RigidBody *a = root_of(bodies, pair.a), *b = root_of(bodies, pair.b);
    if (!a->is_near || !can_block(&bodies->list.items[pair.a], &bodies->list.items[pair.b])) return false;
    return !are_joined_roots(a, b);
}

bool selection_concerns(const RigidBodies *bodies, Pair pair) {
    return concerns(bodies, pair);
}

/* An upright body leaves a static solid at once, as it does outside a heap. */
static void free_from_static(BroadPhase *broad, RigidBody *body, const SolverBody *solid) {
    SolverBody *base = body->base;
    if (base->turned || body->is_compound || solid->role != ROLE_STATIC) return;
    Shape shape = shape_at(base, 0), other = shape_at(solid, 0);
    if (collider_deepest(&shape, &other, 0, PIECES_SOLID).distance >= -box_skin(shape.box)) return;
    escape_statics(broad, base);
    broad->set->proxies->list.items[base->proxy].position = base->position;
    body->motion.centre = box_centre(box_at(base, 0));
    base->needs_query |= broad_phase_move(broad, base);
}

void selection_list_pairs(ContactFinder *finder, BroadPhase *broad) {
    const RigidBodies *bodies = finder->bodies;
    FOR_EACH_FIXED (const Pair, pair, broad->pairs) {
        RigidBody *a = root_of(bodies, pair->a), *b = root_of(bodies, pair->b);
        if ((a->is_asleep | b->is_asleep) || !concerns(bodies, *pair)) continue;
        if (b->is_dynamic) {
            *array_push(&finder->moving_pairs) = *pair;
            continue;
        }
        *array_push(&finder->fixed_pairs) = *pair;
        free_from_static(broad, a, solver_body(broad->set, pair->b));
    }
}
