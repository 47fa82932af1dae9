#include "physics/rigid/rigid_body.h"

#include "base/random.h"
#include "platform/parallel.h"

/* How far below the top of a one-way piece a shape may have sunk, and still land on it. A script drops a body
 * through by moving it down a pixel. */
#define ONE_WAY_DEPTH 0.6

static inline void set_mass(RigidBody *body, Mass mass) {
    body->motion.centre = mass.centre;
    body->inverse_mass = 1 / (float)mass.mass;
    body->inverse_inertia = body->turns && mass.inertia > 0 ? (float)(1 / mass.inertia) : 0;
}

/* A script's move of a platform has been turned into a sweep, so the step starts from where it was before. */
static void follow_sweep(const SolverSet *set, const SolverBody *root, PlacedCollider *placed) {
    if (root->role == ROLE_KINEMATIC)
        placed_move(placed, minus(root->position, proxy_of(set, root)->position));
}

/* Fills in a zeroed one. */
INLINED void gather_root(const SolverSet *set, RigidBody *restrict body, SolverBody *base, bool is_dynamic,
                         bool is_turned) {
    body->is_dynamic = is_dynamic;
    body->is_sensor = base->sensor;
    body->motion.travel = times(base->motion, set->seconds);
    body->velocity = base->motion;
    if (is_dynamic) {
        body->velocity.y = base->tuning->max_speed == 0 ? proxy_of(set, base)->speed
                                                        : base->motion.y - base->gravity * set->seconds / 2;
        body->gravity = (float)base->gravity;
        body->starts_slow = fabs(body->velocity.x) + fabs(body->velocity.y) <= SLOW_SPEED;
    }
    if (!is_turned) {
        body->motion.centre = base->figure ? plus(base->position, box_centre(base->extent)) : base->position;
        body->inverse_mass = is_dynamic ? 1 / (float)base->tuning->mass : 0;
        body->is_seed =
            is_dynamic && base->former_sides & SIDE_IN_HEAP && base->kind == SHAPE_CIRCLE && !base->sensor;
        return;
    }
    PlacedCollider *placed = &turned_body(set, base->proxy)->placed;
    body->isometry = &placed->isometry;
    body->turns = is_dynamic || base->role != ROLE_STATIC;
    body->is_seed = body->is_near = is_dynamic;
    body->spin = body->turns ? base->tuning->spin : 0;
    body->motion.angle = body->spin * set->seconds;
    if (is_dynamic) {
        set_mass(body, placed_mass(placed, base->tuning->mass));
        body->is_offset = !is_zero(minus(body->motion.centre, plus(base->position, placed->pivot)));
    } else {
        follow_sweep(set, base, placed);
        body->motion.centre = isometry_apply(&placed->isometry, placed->pivot);
    }
    body->motion.reach = placed_reach(placed, body->motion.centre);
}

/* A root without a shape has only the mass of its parts. */
static void add_part_mass(const SolverSet *set, RigidBody *root, const SolverBody *part,
                          const PlacedCollider *placed) {
    if (!root->is_dynamic || !has_mass(part->body, placed)) return;
    const SolverBody *base = root->base;
    Mass mass = {1.0 / root->inverse_mass, root->motion.centre,
                 root->inverse_inertia ? 1.0 / root->inverse_inertia : 0};
    if (!root->is_compound && base->turned && turned_body(set, base->proxy)->placed.is_empty) mass.mass = 0;
    set_mass(root, mass_sum(mass, placed_mass(placed, part->tuning->mass)));
    root->is_compound = root->is_seed = root->is_offset = true;
}

static void gather_parts(RigidBodies *bodies, const SolverSet *set) {
    const Proxy *proxies = set->proxies->list.items;
    for (int round = 0; round < 2; round++)
        FOR_EACH_ITEM (TurnedBody, turned, set->turned) {
            uint32_t id = proxies[turned->proxy].solver_body, root_id = proxies[turned->root].solver_body;
            if (id == root_id || id == 0 || root_id == 0) continue;
            RigidBody *part = &bodies->list.items[id], *root = &bodies->list.items[root_id];
            if (round == 0) {
                follow_sweep(set, root->base, &turned->placed);
                add_part_mass(set, root, part->base, &turned->placed);
                continue;
            }
            *part = (RigidBody){root->motion,
                                root->velocity,
                                root->spin,
                                part->base,
                                .gravity = root->gravity,
                                .root = root_id,
                                .proxy = part->proxy,
                                .is_dynamic = root->is_dynamic,
                                .is_sensor = part->base->sensor,
                                .turns = root->turns};
            part->motion.reach = placed_reach(&turned->placed, root->motion.centre);
            if (root->base->turned)
                root->motion.reach =
                    placed_reach(&turned_body(set, root->base->proxy)->placed, root->motion.centre);
        }
}

enum { FOUND_PART = 1, FOUND_UPRIGHT = 2, FOUND_SPINNING_PLATFORM = 4 };

/* Member by member, since compilers clear a struct of this size with a slow instruction. */
static inline RigidBody *blank_body(const RigidBodies *bodies, uint32_t id) {
    RigidBody *body = &bodies->list.items[id];
    body->motion = (Motion){{0, 0}, {0, 0}, 0, 0};
    memset(&body->velocity, 0, offsetof(RigidBody, root) - offsetof(RigidBody, velocity));
    memset(&body->slot, 0, sizeof *body - offsetof(RigidBody, slot));
    body->base = solver_body(bodies->set, id);
    body->root = id;
    body->proxy = body->base->proxy;
    return body;
}

void rigid_bodies_reserve(RigidBodies *bodies) {
    storage_clear(bodies->set->storage, &bodies->list);
    array_reserve(&bodies->list, bodies->set->proxies->list.count + 1);
}

void rigid_bodies_gather_tumblers(const RigidBodies *bodies, const TurnedBody *turned, size_t count) {
    const SolverSet set = *bodies->set;
    for (; count-- > 0; turned++) {
        if (!turned->is_tumbler) continue;
        RigidBody *body = blank_body(bodies, set.proxies->list.items[turned->proxy].solver_body);
        gather_root(&set, body, body->base, true, true);
    }
}

static unsigned gather_roots(void *context, size_t first, size_t end) {
    const RigidBodies *bodies = context;
    const SolverSet *set = bodies->set;
    unsigned found = 0;
    for (uint32_t id = (uint32_t)first; id < end; id++) {
        SolverBody *base = solver_body(set, id);
        bool is_part = set->has_parts && base->turned && base->body->kind == BODY_PART;
        if (base->turned && base->role == ROLE_DYNAMIC && !is_part) continue;
        RigidBody *body = blank_body(bodies, id);
        if (is_part) {
            found |= FOUND_PART;
        } else if (base->role == ROLE_DYNAMIC) {
            gather_root(set, body, base, true, false);
            found |= FOUND_UPRIGHT;
        } else {
            gather_root(set, body, base, false, base->turned);
            if (base->role == ROLE_KINEMATIC && body->spin != 0) found |= FOUND_SPINNING_PLATFORM;
        }
    }
    return found;
}

void rigid_bodies_gather(RigidBodies *bodies) {
    const SolverSet *set = bodies->set;
    rigid_bodies_reserve(bodies);
    bodies->list.count = set->bodies.count;
    unsigned found = parallel_ranges(set->bodies.count, gather_roots, bodies);
    bodies->has_upright = found & FOUND_UPRIGHT;
    bodies->has_spinning_platform = found & FOUND_SPINNING_PLATFORM;
    if (found & FOUND_PART) gather_parts(bodies, set);
}

typedef struct PieceWalk {
    RigidPieceVisitor *visit;
    void *context;
    Vector origin;
    Piece piece;
} PieceWalk;

static void visit_convex(void *context, const Convex *convex, uint32_t number) {
    PieceWalk *walk = context;
    walk->piece.convex = *convex;
    walk->piece.number = number;
    walk->visit(walk->context, &walk->piece);
}

/* A piece of terrain is known by where it lies in that terrain. */
static void visit_shape(void *context, const Shape *shape) {
    PieceWalk *walk = context;
    float corner[] = {(float)(shape->box.left - walk->origin.x), (float)(shape->box.top - walk->origin.y)};
    uint64_t bits = 0;
    memcpy(&bits, corner, sizeof bits);
    walk->piece.number = (uint32_t)random_mix(bits);
    walk->piece.one_way = shape->one_way;
    if (piece_convex(shape, &walk->piece.convex)) walk->visit(walk->context, &walk->piece);
}

/* As much of the floor as matters to the area, and so much more that its top is always the way out. */
static Box floor_under(Box area, double top) {
    double spare = 1 + 2 * greater(area.bottom - top, area.bottom - area.top);
    return (Box){area.left - spare, top, area.right + spare, greater(area.bottom, top) + spare};
}

void visit_pieces(const SolverSet *set, const SolverBody *body, Box box, Vector travel, const double *limit,
                  RigidPieceVisitor *visit, void *context) {
    PieceWalk walk;
    walk.visit = visit, walk.context = context;
    walk.piece.body = body->id, walk.piece.number = 0, walk.piece.one_way = body->one_way;
    if (body->turned) {
        placed_visit(&turned_body(set, body->proxy)->placed, box_swept(box, travel), visit_convex, &walk);
    } else if (body->kind == SHAPE_TERRAIN) {
        Shape terrain = shape_at(body, 0);
        walk.origin = terrain.origin;
        terrain_visit_along(&terrain, box, travel, limit, visit_shape, &walk);
    } else {
        if (body->figure)
            set_only_piece(set, body, &walk.piece.convex);
        else
            convex_set_upright(&walk.piece.convex, floor_under(box_swept(box, travel), set->floor));
        visit(context, &walk.piece);
    }
}

void visit_all_pieces(const SolverSet *set, const SolverBody *body, RigidPieceVisitor *visit, void *context) {
    Box bounds = body->turned ? placed_bounds(&turned_body(set, body->proxy)->placed) : box_at(body, 0);
    visit_pieces(set, body, box_grown(bounds, 1), (Vector){0, 0}, &(double){1}, visit, context);
}

bool is_above(const Convex *shape, const Convex *piece, double depth) {
    Touch touch;
    convex_touch(shape, piece, -INFINITY, &touch);
    if (touch.normal.y <= -GROUND_NORMAL && touch.gap >= -depth - ONE_WAY_DEPTH) return true;
    for (const Side *side = piece->sides; side < piece->sides + piece->count; side++)
        if (side->normal.y <= -GROUND_NORMAL &&
            convex_least(shape, side->normal) - dot(side->start, side->normal) >= -depth - ONE_WAY_DEPTH)
            return true;
    return false;
}
