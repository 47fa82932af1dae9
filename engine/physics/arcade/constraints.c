#include "physics/arcade/constraints.h"

/* Two moving constraints nearer to head-on than this crush a body, instead of shooting it out sideways. */
#define WEDGE_LIMIT 0.1

/* A body that yields less than this share of a push is blocked. */
#define LEAST_YIELD 1e-6

static inline double tolerance(Vector velocity) {
    return 1e-9 + (fabs(velocity.x) + fabs(velocity.y)) * 1e-13;
}

/* How much faster than it must the velocity leaves the constraint. `scale` multiplies its speed: 1, or 0 to
 * take it as still. */
static inline double slack(const Constraint *constraint, Vector velocity, double scale) {
    return dot(velocity, constraint->normal) - constraint->speed * scale;
}

static inline bool satisfies(const ArcadeBody *body, Vector velocity, double scale) {
    FOR_EACH_CONSTRAINT (const Constraint, constraint, body)
        if (slack(constraint, velocity, scale) < -tolerance(velocity)) return false;
    return true;
}

/* A velocity that runs along the constraint. A character keeps its sideways speed on ground. Neither it nor a
 * ball without bounce can climb a steeper face by pressing on it. */
static inline Vector slide(const SolverBody *body, const Constraint *face, Vector velocity, double scale) {
    Vector normal = face->normal;
    double speed = face->speed * scale;
    if (normal.x == 0) return (Vector){velocity.x, speed * normal.y + 0};
    if (normal.y == 0) return (Vector){speed * normal.x + 0, velocity.y};
    Vector slid = along(velocity, normal, -slack(face, velocity, scale));
    if (is_ground_for(body, normal))
        return is_character(body) ? (Vector){velocity.x, (speed - velocity.x * normal.x) / normal.y} : slid;
    if (!is_character(body) && (body->bounce > 0 || !face->direct)) return slid;
    bool climbs = normal.y * body->gravity < 0 && slid.y * body->gravity < 0;
    double vy = velocity.y * body->gravity < 0 ? velocity.y : 0;
    return climbs ? (Vector){(speed - vy * normal.y) / normal.x, vy} : slid;
}

/* The search for the allowed velocity nearest to the wanted one. */
typedef struct Choice {
    Vector wanted, best;
    double cost;
} Choice;

static inline void consider(Choice *choice, const ArcadeBody *body, Vector candidate, double scale) {
    Vector change = minus(candidate, choice->wanted);
    if (dot(change, change) >= choice->cost || !satisfies(body, candidate, scale)) return;
    choice->best = candidate;
    choice->cost = dot(change, change);
}

/* Tries the velocities that run along two constraints at once, and standing still. */
static void consider_corners(Choice *choice, const ArcadeBody *body, double scale) {
    FOR_EACH_CONSTRAINT (const Constraint, a, body)
        for (const Constraint *b = body->constraints; b < a; b++) {
            double wedge = cross(a->normal, b->normal), u = a->speed * scale, v = b->speed * scale;
            if (wedge == 0 || (fabs(wedge) < WEDGE_LIMIT && dot(a->normal, b->normal) < 0)) continue;
            Vector corner = {(u * b->normal.y - v * a->normal.y) / wedge,
                             (v * a->normal.x - u * b->normal.x) / wedge};
            /* Constraints that are nearly parallel meet far away, at a speed that neither of them gives. */
            if (magnitude(corner) * WEDGE_LIMIT > fabs(u) + fabs(v)) continue;
            consider(choice, body, plus(corner, (Vector){0, 0}), scale);
        }
    consider(choice, body, (Vector){0, 0}, scale);
}

/* The nearest velocity that satisfies every constraint. False if there is none. */
static bool project(const ArcadeBody *body, Vector *velocity, double scale) {
    Choice choice = {*velocity, *velocity, INFINITY};
    bool violated = false;
    FOR_EACH_CONSTRAINT (const Constraint, constraint, body) {
        if (slack(constraint, *velocity, scale) >= 0) continue;
        violated = true;
        consider(&choice, body, slide(body->base, constraint, *velocity, scale), scale);
    }
    if (!violated) return true;
    if (choice.cost == INFINITY) consider_corners(&choice, body, scale);
    *velocity = choice.best;
    return choice.cost < INFINITY;
}

static void drop_weakest(ArcadeBody *body) {
    Constraint *weakest = body->constraints;
    FOR_EACH_CONSTRAINT (Constraint, constraint, body)
        if (constraint->role >= weakest->role) weakest = constraint;
    *weakest = body->constraints[--body->constraint_count];
}

void constraints_add(ArcadeBody *body, Constraint constraint) {
    FOR_EACH_CONSTRAINT (Constraint, old, body) {
        if (dot(old->normal, constraint.normal) < 1 - 1e-14) continue;
        if (constraint.speed > old->speed || (constraint.speed == old->speed && constraint.role <= old->role))
            *old = constraint;
        return;
    }
    if (body->constraint_count == CONSTRAINT_LIMIT) drop_weakest(body);
    body->constraints[body->constraint_count++] = constraint;
}

void constraints_prune(ArcadeBody *body) {
    for (int i = body->constraint_count - 1; i >= 0; i--)
        if (fabs(slack(&body->constraints[i], body->velocity, 1)) > tolerance(body->velocity))
            body->constraints[i] = body->constraints[--body->constraint_count];
}

bool constraints_solve(ArcadeBody *body) {
    int count = body->constraint_count;
    while (!project(body, &body->velocity, 1)) drop_weakest(body);
    bool all_held = body->constraint_count == count;
    constraints_prune(body);
    return all_held;
}

const Constraint *constraints_ground(const ArcadeBody *body) {
    FOR_EACH_CONSTRAINT (const Constraint, constraint, body)
        if (is_ground_for(body->base, constraint->normal)) return constraint;
    return NULL;
}

/* How the body's velocity follows a unit push. A character that is pushed along a slope stays on it. */
static inline Vector yield_to(const ArcadeBody *body, Vector push) {
    if (body->constraint_count == 0) return push;
    const Constraint *ground = is_character(body->base) && push.y == 0 ? constraints_ground(body) : NULL;
    if (ground) push = slide(body->base, ground, push, 0);
    project(body, &push, 0);
    return push;
}

bool constraints_block(const ArcadeBody *body, Vector push, uint8_t *role) {
    bool opposed = false;
    *role = ROLE_STATIC;
    FOR_EACH_CONSTRAINT (const Constraint, constraint, body) {
        double opposition = -dot(constraint->normal, push);
        if (opposition <= 0) continue;
        opposed = true;
        if (opposition == 1 || constraint->role > *role) *role = constraint->role;
        if (opposition == 1) return true;
    }
    return opposed && dot(yield_to(body, push), push) < LEAST_YIELD;
}

double propagated_speed(const ArcadeBody *body, Constraint constraint) {
    double speed = dot(body->velocity, constraint.normal);
    if (constraint.role == ROLE_KINEMATIC || (is_character(body->base) && !is_oblique(constraint.normal)))
        return speed;
    return lesser(speed, greater(0, dot(body->platform_motion, constraint.normal)));
}

void exchange_impulse(ArcadeBody *a, ArcadeBody *b, Vector normal, double bounce) {
    double speed = closing_speed(a, b, normal);
    if (speed <= 0) return;
    Vector yield_a = times(yield_to(a, normal), 1 / mass_of(a));
    Vector yield_b = times(yield_to(b, opposite(normal)), 1 / mass_of(b));
    double inverse_mass = dot(minus(yield_a, yield_b), normal);
    if (inverse_mass <= LEAST_YIELD / greater(mass_of(a), mass_of(b))) return;
    double impulse = (1 + bounce) * speed / inverse_mass;
    a->velocity = along(a->velocity, yield_a, impulse);
    b->velocity = along(b->velocity, yield_b, impulse);
    constraints_prune(a);
    constraints_prune(b);
}

double restitution(const ArcadeBody *a, const ArcadeBody *b, Vector normal, double speed, double seconds) {
    double bounce = greater(a->base->bounce, b->base->bounce), gravity = fabs(a->base->gravity);
    if (bounce == 0) return 0;
    if (b->base->role == ROLE_DYNAMIC)
        gravity = was_resting(a->base) || was_resting(b->base) ? lesser(gravity, fabs(b->base->gravity)) : 0;
    /* A dying bounce lower than a few steps of flight cannot be followed, and would go on for ever. */
    double weight = (bounce < 1 ? 3 : 1.01) * gravity * fabs(normal.y) * seconds;
    return speed * lesser(bounce, 1) > weight + tolerance(a->velocity) ? bounce : 0;
}
