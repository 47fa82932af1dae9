#include "physics/arcade/finalize.h"

#include "physics/arcade/constraints.h"
#include "physics/collision/shape_cast.h"
#include "physics/common/motion.h"

/* How far the steepest ground drops for each pixel across. */
#define STEEPEST 1.8

typedef struct EndTest {
    Finalize *stage;
    double seconds;
    SolverBody *a, *b;
    Shape shape; /* Of a. */
} EndTest;

static void note_touching(ContactLog *log, SolverBody *a, SolverBody *b, Vector normal, double seconds) {
    contact_log_add(log, a, b, normal, seconds, RECORD_TOUCHING);
    a->sides |= side_of(normal);
    b->has_rider |= is_ground_for(a, normal);
    if (b->role == ROLE_DYNAMIC || b->role == ROLE_KINEMATIC) b->sides |= side_of(opposite(normal));
}

/* Bodies that are parting no longer touch. Nor do two in flight that have yet to meet. */
static inline void test_piece(void *context, const Shape *piece) {
    const EndTest *test = context;
    Finalize *stage = test->stage;
    SolverBody *a = test->a, *b = test->b;
    Manifold manifold = shape_collide(&test->shape, piece);
    Vector normal = manifold.normal;
    double skin = box_skin(test->shape.box);
    double parting = dot(minus(a->motion, b->motion), normal) * test->seconds;
    bool on_curve = is_oblique(normal) && (a->kind == SHAPE_CIRCLE || b->kind == SHAPE_CIRCLE);
    bool stays_near = manifold.distance < CONTACT_MARGIN && fabs(parting) < CONTACT_MARGIN;
    if (on_curve && stays_near && !piece->one_way && a->bounce + b->bounce < 1)
        contact_log_add(stage->log, a, b, normal, test->seconds, RECORD_NEAR);
    if (!is_touching(&test->shape, piece, manifold, b) || is_settled(a, b, normal)) return;
    const ArcadeBody *first = &stage->bodies->list.items[a->id], *second = &stage->bodies->list.items[b->id];
    bool leaning = first->constraint_count || second->constraint_count;
    double allowance = b->role == ROLE_DYNAMIC && is_oblique(normal) && leaning ? SLOP : skin;
    if (manifold.distance < -skin || (parting <= allowance && (manifold.distance <= skin || leaning)))
        note_touching(stage->log, a, b, normal, test->seconds);
}

static void test_pair(Finalize *stage, SolverBody *a, SolverBody *b, double seconds) {
    EndTest test = {stage, seconds, a, b, shape_facing(a, b, seconds)};
    Shape other = shape_near(stage->narrow, a, b, seconds);
    if (!is_sensor_pair(a, b)) {
        if (b->kind == SHAPE_TERRAIN) stage->near_terrain.items[a->id] = true;
        collider_visit(&other, box_grown(test.shape.box, CONTACT_MARGIN / 2), test_piece, &test);
        return;
    }
    Shape shape = shape_for_sensing(test.shape);
    Vector normal;
    if (collider_overlaps(&shape, &other, &normal))
        contact_log_add(stage->log, a, b, normal, seconds, RECORD_TOUCHING);
}

/* A body that ran along the ground to the end of a slope, or on to one, follows it down instead of hopping.
 * Walking off a level ledge on to level ground is a fall like any other. */
static void snap_to_ground(Finalize *stage, const SolverSet *set, ArcadeBody *body, bool left_level) {
    SolverBody *base = body->base;
    Vector moved = minus(base->position, proxy_of(set, base)->position);
    double down = copysign(1, base->gravity);
    double reach = fabs(moved.x) * STEEPEST + greater(0, -moved.y * down) + SLOP;
    Obstacle below = shape_cast(stage->broad, base, (Vector){0, reach * down}, set->seconds, ROLE_DYNAMIC);
    Vector normal = below.hit.normal;
    if (!below.body || below.body->role == ROLE_DYNAMIC || !is_ground_for(base, normal)) return;
    bool by_terrain = below.body->kind == SHAPE_TERRAIN || stage->near_terrain.items[base->id];
    if (left_level && (normal.x == 0 || !by_terrain)) return;
    base->position.y += below.hit.fraction * reach * down;
    snap_to_face(base, &below.hit);
    broad_phase_move(stage->broad, base);
    double speed = dot(below.body->motion, normal);
    body->velocity.y = (speed - body->velocity.x * normal.x) / normal.y;
    constraints_prune(body);
    constraints_add(body, (Constraint){normal, speed, below.body->role, true});
    note_touching(stage->log, base, below.body, normal, set->seconds);
}

/* For a body that stood on ground in this step, and no longer touches it. */
static void keep_to_ground(Finalize *stage, const SolverSet *set, ArcadeBody *body) {
    const SolverBody *base = body->base;
    const Constraint *ground = constraints_ground(body);
    if (!ground || !ground->direct || base->sides & side_of(ground->normal) || base->bounce > 0) return;
    if (is_character(base) && ground->normal.x != 0 && body->velocity.y * base->gravity < 0)
        body->velocity.y = 0;
    if (set->has_terrain) snap_to_ground(stage, set, body, ground->normal.x == 0);
}

static void drop_untouched_constraints(ArcadeBody *body) {
    for (int i = body->constraint_count - 1; i >= 0; i--)
        if (!(body->base->sides & side_of(body->constraints[i].normal)))
            body->constraints[i] = body->constraints[--body->constraint_count];
}

/* Adds kinetic energy, or takes it: from the vertical speed, and then from the sideways one. */
static Vector with_energy(Vector velocity, double energy) {
    double vy_squared = velocity.y * velocity.y + 2 * energy;
    if (vy_squared >= 0) return (Vector){velocity.x, copysign(sqrt(vy_squared), velocity.y)};
    return (Vector){copysign(sqrt(greater(0, velocity.x * velocity.x + vy_squared)), velocity.x), 0};
}

/* Takes the carry out again. A rider that a wall stops must not be left moving back over its platform. */
static double own_vx(const SolverBody *base, double world_vx) {
    double vx = world_vx - base->carry.x, former = base->body->vx;
    if (base->carry.x == 0) return vx;
    if (fabs(vx - former) <= fabs(base->carry.x) * 1e-14 + fabs(former) * 1e-14) return former;
    if (!(base->sides & (base->carry.x > 0 ? SIDE_RIGHT : SIDE_LEFT))) return vx;
    return clamp(former, lesser(vx, world_vx), greater(vx, world_vx));
}

static double own_vy(const ArcadeBody *body) {
    if (!(body->base->sides & SIDE_RESTING)) return body->velocity.y;
    const Constraint *ground = constraints_ground(body);
    bool follows_ground = ground && (ground->direct || ground->normal.x == 0);
    return follows_ground ? 0 : body->velocity.y - body->base->carry.y;
}

static bool is_resting(const ArcadeBody *body) {
    const SolverBody *base = body->base;
    if (!base->sides || base->gravity == 0) return false;
    bool rides = body->is_riding && base->sides & (base->gravity > 0 ? SIDE_BELOW : SIDE_ABOVE);
    return rides || constraints_ground(body);
}

/* Applies the second half of gravity, as far as what the body touches allows, and completes its sides. */
static void finish_velocity(ArcadeBody *body, double seconds) {
    SolverBody *base = body->base;
    drop_untouched_constraints(body);
    if (!body->held_by_friction) body->velocity.y = half_kick(body->velocity.y, base->gravity, seconds);
    if (body->constraint_count > 0)
        constraints_solve(body);
    else if (body->energy_error != 0)
        body->velocity = with_energy(body->velocity, body->energy_error);
    uint8_t role = 0;
    bool wedged = body->constraint_count > 1 && constraints_block(body, (Vector){0, 1}, &role);
    if (wedged && base->gravity > 0) base->sides |= SIDE_BELOW;
    if (is_resting(body)) base->sides |= SIDE_RESTING;
    if (body->struck_below) base->sides |= SIDE_STRUCK;
    /* A ball whose move could not be finished is offered to the contact solver. */
    if (is_clamped(body) && base->kind == SHAPE_CIRCLE && base->bounce < 1) base->sides |= SIDE_IN_HEAP;
    Vector velocity = speed_limited((Vector){own_vx(base, body->velocity.x), own_vy(body)}, base->tuning);
    base->body->vx = velocity.x;
    base->body->vy = velocity.y;
}

void finalize_bodies(Finalize *stage, const Pairs *pairs) {
    SolverSet *set = stage->bodies->set;
    if (set->has_dynamic) arcade_bodies_extend(stage->bodies);
    storage_zero(set->storage, &stage->near_terrain, set->bodies.count);
    FOR_EACH_ITEM (const Pair, pair, *pairs)
        test_pair(stage, solver_body(set, pair->a), solver_body(set, pair->b), set->seconds);
    FOR_EACH_BODY (base, set) {
        if (base->role == ROLE_DYNAMIC) {
            ArcadeBody *body = arcade_body(stage->bodies, base->id);
            advance_to(base, set->seconds);
            if (body->constraint_count > 0) keep_to_ground(stage, set, body);
            finish_velocity(body, set->seconds);
        }
        if (base->role == ROLE_DYNAMIC || base->role == ROLE_KINEMATIC) solver_set_store(set, base);
    }
}
