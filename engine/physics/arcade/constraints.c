/* How an actor's velocity yields to what it cannot move, and how two actors share an impulse. */
#include "physics/solver.h"

/* Two moving braces nearer to head-on than this crush an actor, instead of squirting it out. */
#define WEDGE_LIMIT 0.1

/* An actor that yields less than this share of a push is blocked. */
#define STIFF 1e-6

static inline double tolerance(Vector velocity) {
    return 1e-9 + (fabs(velocity.x) + fabs(velocity.y)) * 1e-13;
}

/* How much faster than it must the velocity leaves the brace. `drive` is 1, or 0 to hold the braces still. */
static inline double slack(const Brace *brace, Vector velocity, double drive) {
    return dot(velocity, brace->normal) - brace->speed * drive;
}

static inline bool satisfies(const Actor *actor, Vector velocity, double drive) {
    for (int i = 0; i < actor->brace_count; i++)
        if (slack(&actor->braces[i], velocity, drive) < -tolerance(velocity)) return false;
    return true;
}

/* A velocity that runs along the brace. A walker keeps its sideways speed on ground. Neither it nor a
 * dead ball can climb a steeper face by pressing on it. */
static inline Vector slide(const Actor *actor, const Brace *brace, Vector velocity, double drive) {
    Vector normal = brace->normal;
    double speed = brace->speed * drive;
    if (normal.x == 0) return (Vector){velocity.x, speed * normal.y + 0};
    if (normal.y == 0) return (Vector){speed * normal.x + 0, velocity.y};
    Vector slid = along(velocity, normal, -slack(brace, velocity, drive));
    if (is_ground_for(actor, normal))
        return is_walker(actor) ? (Vector){velocity.x, (speed - velocity.x * normal.x) / normal.y} : slid;
    if (!is_walker(actor) && (actor->bounce > 0 || !brace->direct)) return slid;
    bool climbs = normal.y * actor->gravity < 0 && slid.y * actor->gravity < 0;
    if (!climbs) return slid;
    double vy = velocity.y * actor->gravity < 0 ? velocity.y : 0;
    return (Vector){(speed - vy * normal.y) / normal.x, vy};
}

typedef struct Choice {
    Vector wanted, best;
    double cost;
} Choice;

static inline void consider(Choice *choice, const Actor *actor, Vector candidate, double drive) {
    Vector change = minus(candidate, choice->wanted);
    if (dot(change, change) >= choice->cost || !satisfies(actor, candidate, drive)) return;
    choice->best = candidate;
    choice->cost = dot(change, change);
}

static void consider_corners(Choice *choice, const Actor *actor, double drive) {
    for (const Brace *a = actor->braces; a < actor->braces + actor->brace_count; a++)
        for (const Brace *b = actor->braces; b < a; b++) {
            double wedge = cross(a->normal, b->normal), u = a->speed * drive, v = b->speed * drive;
            if (wedge == 0 || (fabs(wedge) < WEDGE_LIMIT && dot(a->normal, b->normal) < 0)) continue;
            Vector corner = {(u * b->normal.y - v * a->normal.y) / wedge,
                             (v * a->normal.x - u * b->normal.x) / wedge};
            /* Braces that are nearly parallel meet far away, at a speed that neither of them gives. */
            if (magnitude(corner) * WEDGE_LIMIT > fabs(u) + fabs(v)) continue;
            consider(choice, actor, plus(corner, (Vector){0, 0}), drive);
        }
    consider(choice, actor, (Vector){0, 0}, drive);
}

/* The nearest velocity that satisfies every brace. False if there is none. */
static bool project(const Actor *actor, Vector *velocity, double drive) {
    Choice choice = {*velocity, *velocity, INFINITY};
    bool violated = false;
    for (const Brace *brace = actor->braces; brace < actor->braces + actor->brace_count; brace++) {
        if (slack(brace, *velocity, drive) >= 0) continue;
        violated = true;
        consider(&choice, actor, slide(actor, brace, *velocity, drive), drive);
    }
    if (!violated) return true;
    if (choice.cost == INFINITY) consider_corners(&choice, actor, drive);
    *velocity = choice.best;
    return choice.cost < INFINITY;
}

static void drop_weakest(Actor *actor) {
    Brace *weakest = actor->braces;
    for (Brace *brace = actor->braces; brace < actor->braces + actor->brace_count; brace++)
        if (brace->role >= weakest->role) weakest = brace;
    *weakest = actor->braces[--actor->brace_count];
}

void brace_add(Actor *actor, Brace brace) {
    for (Brace *old = actor->braces; old < actor->braces + actor->brace_count; old++) {
        if (dot(old->normal, brace.normal) < 1 - 1e-14) continue;
        if (brace.speed > old->speed || (brace.speed == old->speed && brace.role <= old->role)) *old = brace;
        return;
    }
    if (actor->brace_count == BRACE_LIMIT) drop_weakest(actor);
    actor->braces[actor->brace_count++] = brace;
}

void braces_prune(Actor *actor) {
    for (int i = actor->brace_count - 1; i >= 0; i--)
        if (fabs(slack(&actor->braces[i], actor->velocity, 1)) > tolerance(actor->velocity))
            actor->braces[i] = actor->braces[--actor->brace_count];
}

bool braces_apply(Actor *actor) {
    int count = actor->brace_count;
    while (!project(actor, &actor->velocity, 1)) drop_weakest(actor);
    bool all_held = actor->brace_count == count;
    braces_prune(actor);
    return all_held;
}

const Brace *braces_ground(const Actor *actor) {
    for (const Brace *brace = actor->braces; brace < actor->braces + actor->brace_count; brace++)
        if (is_ground_for(actor, brace->normal)) return brace;
    return NULL;
}

/* How the actor's velocity follows a unit push. A walker that is pushed along a slope stays on it. */
static inline Vector yield_to(const Actor *actor, Vector push) {
    if (actor->brace_count == 0) return push;
    const Brace *ground = is_walker(actor) && push.y == 0 ? braces_ground(actor) : NULL;
    if (ground) push = slide(actor, ground, push, 0);
    project(actor, &push, 0);
    return push;
}

bool braces_block(const Actor *actor, Vector push, uint8_t *role) {
    bool opposed = false;
    *role = ROLE_STATIC;
    for (const Brace *brace = actor->braces; brace < actor->braces + actor->brace_count; brace++) {
        double opposition = -dot(brace->normal, push);
        if (opposition <= 0) continue;
        opposed = true;
        if (opposition == 1 || brace->role > *role) *role = brace->role;
        if (opposition == 1) return true;
    }
    return opposed && dot(yield_to(actor, push), push) < STIFF;
}

double firm_speed(const Actor *actor, Brace brace) {
    double speed = dot(actor->velocity, brace.normal);
    if (brace.role == ROLE_KINEMATIC || (is_walker(actor) && !is_oblique(brace.normal))) return speed;
    return lesser(speed, greater(0, dot(actor->tow, brace.normal)));
}

void exchange_impulse(Actor *a, Actor *b, Vector normal, double bounce) {
    double speed = dot(minus(b->velocity, a->velocity), normal);
    if (speed <= 0) return;
    Vector yield_a = times(yield_to(a, normal), 1 / a->tuning->mass);
    Vector yield_b = times(yield_to(b, opposite(normal)), 1 / b->tuning->mass);
    double mobility = dot(minus(yield_a, yield_b), normal);
    if (mobility <= STIFF / greater(a->tuning->mass, b->tuning->mass)) return;
    double impulse = (1 + bounce) * speed / mobility;
    a->velocity = along(a->velocity, yield_a, impulse);
    b->velocity = along(b->velocity, yield_b, impulse);
    braces_prune(a);
    braces_prune(b);
}

double impact_bounce(const World *world, const Actor *a, const Actor *b, Vector normal, double speed) {
    double bounce = greater(a->bounce, b->bounce), gravity = fabs(a->gravity);
    if (bounce == 0) return 0;
    if (b->role == ROLE_DYNAMIC)
        gravity = was_standing(world, a) || was_standing(world, b) ? lesser(gravity, fabs(b->gravity)) : 0;
    /* A dying bounce lower than a few steps of flight cannot be followed, and would go on for ever. */
    double weight = (bounce < 1 ? 3 : 1.01) * gravity * fabs(normal.y) * world->seconds;
    return speed * lesser(bounce, 1) > weight + tolerance(a->velocity) ? bounce : 0;
}
