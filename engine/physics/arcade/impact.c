#include "physics/arcade/impact.h"

#include "physics/arcade/constraints.h"
#include "physics/collision/shape_cast.h"
#include "physics/common/motion.h"

/* The cost of a bounce or slide less than a pixel after the last, of a push without bounce, and of clamping a
 * motion. Then the cost at which a body with weight stops bouncing. */
enum { JAM_COST = 1, PUSH_COST = 8, CLAMP_COST = 4, COST_CHATTERING = 8 };

/* A body is also exhausted once its motion has changed this often in one step. */
enum { TURN_LIMIT = 512 };

/* A ball that would creep up out of a hollow slower than this, in pixels per second, stays instead. */
#define CREEP_SPEED 10.0

static void add_cost(ArcadeBody *body, int cost) {
    body->cost = (uint8_t)(body->cost + cost < COST_EXHAUSTED ? body->cost + cost : COST_EXHAUSTED);
}

/* Takes the climb out of the velocity of a character, or of a ball that meets a wall. The slope gives it
 * back, if the body can still go on. */
static void stop_climbing(ArcadeBody *body, Constraint met) {
    bool meets_wall = met.direct && fabs(met.normal.y) < GROUND_NORMAL && body->base->bounce == 0;
    const Constraint *ground = is_character(body->base) || meets_wall ? constraints_ground(body) : NULL;
    if (!ground || ground->normal.x == 0) return;
    double level = ground->speed / ground->normal.y;
    if ((body->velocity.y - level) * body->base->gravity < 0) body->velocity.y = level;
}

/* A ball that rolls slowly down one side of a hollow into the other has reached the bottom. */
static void stop_rocking(ArcadeBody *body, Constraint met) {
    const Constraint *ground = body->base->kind == SHAPE_CIRCLE ? constraints_ground(body) : NULL;
    Vector drift = minus(body->velocity, body->platform_motion);
    if (ground && ground->normal.x * met.normal.x < 0 && dot(drift, drift) < CREEP_SPEED * CREEP_SPEED)
        body->velocity = body->platform_motion;
}

/* A sweep is straight, at the velocity of the middle of the step. This is how far its vy is ahead of the true
 * one, at the body's present time. A bounce there gets the energy wrong, and finalize.c corrects it. */
static double vy_lead(const SolverBody *body, double seconds) {
    return body->gravity * (seconds / 2 - body->time);
}

/* Turns a body from something that it cannot move. False if a stronger constraint crushes it into that. */
static bool rebound(ArcadeBody *body, Constraint met, double bounce, double seconds) {
    if (bounce == 0) {
        stop_climbing(body, met);
        stop_rocking(body, met);
        constraints_add(body, met);
        return constraints_solve(body) || dot(body->velocity, met.normal) >= met.speed - SLOP;
    }
    Vector change = times(met.normal, (1 + bounce) * greater(0, met.speed - dot(body->velocity, met.normal)));
    double lead = vy_lead(body->base, seconds), kick = body->base->gravity * seconds / 2;
    double unseen_energy = (kick * kick / 2 - lead * body->velocity.y) * met.normal.y * met.normal.y;
    body->energy_error += lead * change.y - (1 - bounce * bounce) * unseen_energy;
    body->velocity = plus(body->velocity, change);
    constraints_prune(body);
    return true;
}

static double energy_missing(const ArcadeBody *body, double former_vy, double seconds) {
    return (body->energy_error + vy_lead(body->base, seconds) * (body->velocity.y - former_vy)) *
           mass_of(body);
}

/* A clamped body in a row with no bounce is spared. Exhausted, it would drop behind the row, and take very
 * long to catch up. */
static void add_push_cost(ArcadeBody *body, Vector normal) {
    bool is_spared = is_clamped(body) && body->base->bounce == 0 && !is_oblique(normal) &&
                     normal.y * body->base->gravity == 0;
    if (!is_spared) add_cost(body, PUSH_COST);
}

/* An impact in which both can move. The one with more kinetic energy takes on the error of both, since the
 * other may have too little to lose. In free flight their errors cancel. */
static void push_each_other(ArcadeBody *a, ArcadeBody *b, Vector normal, double bounce, double seconds) {
    double vy_a = a->velocity.y, vy_b = b->velocity.y;
    bool cancels =
        a->constraint_count + b->constraint_count == 0 && a->energy_error == 0 && b->energy_error == 0;
    exchange_impulse(a, b, normal, bounce);
    if (bounce == 0) {
        add_push_cost(a, normal);
        add_push_cost(b, normal);
    }
    if (bounce <= 0 || cancels || a->base->gravity != b->base->gravity) return;
    double missing = energy_missing(a, vy_a, seconds) + energy_missing(b, vy_b, seconds);
    bool is_a = mass_of(a) * dot(a->velocity, a->velocity) > mass_of(b) * dot(b->velocity, b->velocity);
    a->energy_error = is_a ? missing / mass_of(a) : 0;
    b->energy_error = is_a ? 0 : missing / mass_of(b);
}

/* A body that a moving solid has already run into would be batted to and fro, ever faster. */
static bool is_being_crushed(const SolverBody *a, const SolverBody *b, Vector normal) {
    if (b->role != ROLE_KINEMATIC || is_oblique(normal) || b->kind == SHAPE_TERRAIN) return false;
    return dot(b->motion, normal) > 0 &&
           box_overlaps(box_grown(box_at(a, a->time), -SLOP), box_at(b, a->time));
}

/* A ball that a paddle squeezes against a wall would gain speed at each of its many bounces. */
static bool is_being_squeezed(const ArcadeBody *a, const SolverBody *b, Vector normal) {
    double push = dot(b->motion, normal);
    return b->role == ROLE_KINEMATIC && a->version > 0 && push > 0 && -dot(a->velocity, normal) > push;
}

/* Bodies that chatter under their weight stop bouncing: they would need endless impacts to come to rest. */
static double choose_bounce(const ArcadeBody *a, const ArcadeBody *b, Vector normal, double seconds) {
    double speed = closing_speed(a, b, normal);
    if (speed <= 0 || is_being_crushed(a->base, b->base, normal)) return 0;
    double bounce = restitution(a, b, normal, speed, seconds);
    bool chatters = a->base->gravity != 0 && (a->cost >= COST_CHATTERING || b->cost >= COST_CHATTERING);
    return bounce < 1 && chatters ? 0 : bounce;
}

/* Which bodies an impact has affected, and whether one is being crushed, and so let into the other. */
typedef struct Outcome {
    bool a_changed, b_changed, crushed;
} Outcome;

/* A body that is blocked in the direction of the push acts as an immovable one. */
static Outcome change_velocities(ArcadeBody *a, ArcadeBody *b, Vector normal, double seconds) {
    double bounce = choose_bounce(a, b, normal, seconds);
    Role role = b->base->role;
    Constraint on_a = {normal, dot(b->velocity, normal), role, role != ROLE_DYNAMIC};
    if (bounce >= 1 && is_being_squeezed(a, b->base, normal)) on_a.speed = 0;
    Constraint on_b = {opposite(normal), -dot(a->velocity, normal), ROLE_DYNAMIC, false};
    bool b_blocked = on_a.direct || constraints_block(b, on_b.normal, &on_a.role);
    bool a_blocked = !on_a.direct && constraints_block(a, normal, &on_b.role);
    if (b_blocked && !on_a.direct) on_a.speed = propagated_speed(b, on_a);
    if (a_blocked) on_b.speed = propagated_speed(a, on_b);
    if (b_blocked && (!a_blocked || on_a.role <= on_b.role)) {
        bool can_crush = on_a.role == ROLE_KINEMATIC || role == ROLE_CLASSIC;
        return (Outcome){true, false, !rebound(a, on_a, bounce, seconds) && can_crush};
    }
    if (a_blocked)
        return (Outcome){false, true, !rebound(b, on_b, bounce, seconds) && on_b.role == ROLE_KINEMATIC};
    push_each_other(a, b, normal, bounce, seconds);
    return (Outcome){true, true, false};
}

/* Gives the body's motion this speed along the normal, if it has less. */
static void clamp_motion(ArcadeBody *body, Vector normal, double speed) {
    Vector *motion = &body->base->motion, platform = body->platform_motion;
    double lack = speed - dot(*motion, normal);
    if (lack <= 0 || body->frozen) return;
    if (!is_clamped(body)) body->cost = COST_CLAMPED;
    add_cost(body, CLAMP_COST);
    bool is_exhausted = body->cost == COST_EXHAUSTED, platform_is_clear = dot(platform, normal) >= speed;
    body->frozen = is_exhausted && !platform_is_clear;
    *motion = is_exhausted && platform_is_clear ? platform : along(*motion, normal, lack);
    if (body->frozen) *motion = (Vector){0, 0};
}

/* Where the velocities did not keep two bodies apart, whichever runs into the other is slowed. */
static void keep_apart(ArcadeBody *a, ArcadeBody *b, Vector normal, double seconds) {
    double speed_a = dot(a->base->motion, normal), speed_b = dot(b->base->motion, normal);
    if ((speed_b - speed_a) * seconds <= box_skin(box_at(a->base, a->base->time)) / 8) return;
    bool both_move = b->base->role == ROLE_DYNAMIC;
    double speed = both_move ? clamp(dot(a->platform_motion, normal), speed_a, speed_b) : speed_b;
    clamp_motion(a, normal, speed);
    if (!both_move) return;
    clamp_motion(b, opposite(normal), -speed);
    if (a->frozen) clamp_motion(b, opposite(normal), 0);
    if (b->frozen) clamp_motion(a, normal, 0);
}

/* Sets the motion from a changed velocity. `flown` is the time since the body's last impact. */
static void update_motion(ArcadeBody *body, double flown, bool is_over_budget) {
    SolverBody *base = body->base;
    body->velocity = speed_limited(body->velocity, base->tuning);
    bool jammed = dot(base->motion, base->motion) * flown * flown < 1;
    if (jammed || is_clamped(body)) add_cost(body, JAM_COST);
    if (body->version >= TURN_LIMIT || is_over_budget) body->cost = COST_EXHAUSTED;
    body->frozen |= body->version >= 2 * TURN_LIMIT;
    if (body->cost == COST_EXHAUSTED) base->motion = body->frozen ? (Vector){0, 0} : body->platform_motion;
    if (!is_clamped(body)) base->motion = body->velocity;
}

/* Two dynamic bodies that meet are on one platform. */
static void share_support(ArcadeBody *a, ArcadeBody *b, Vector normal) {
    share_platform(a, b);
    share_platform(b, a);
    if (normal.y * a->base->gravity < 0) join_rider(a, b);
    if (normal.y * b->base->gravity > 0) join_rider(b, a);
}

void impact_resolve(const Impact *impact, ArcadeBody *a, ArcadeBody *b, double seconds, bool is_over_budget) {
    Vector normal = impact->hit.normal, back = opposite(normal);
    double flown_a = impact->time - a->base->time, flown_b = impact->time - b->base->time;
    Role role = b->base->role;
    advance_to(a->base, impact->time);
    if (b->base->is_solved && !a->base->is_guest) {
        /* The contact solver did not foresee this. It will share out their momentum in the next step. */
        keep_apart(a, b, normal, seconds);
        return;
    }
    a->struck_below |= side_of(normal) == SIDE_BELOW;
    if (role == ROLE_DYNAMIC) {
        advance_to(b->base, impact->time);
        b->struck_below |= side_of(normal) == SIDE_ABOVE;
        share_support(a, b, normal);
    } else if (role == ROLE_KINEMATIC && dot(b->base->motion, normal) > dot(a->platform_motion, normal)) {
        a->platform_motion = b->base->motion;
    }
    Outcome outcome = change_velocities(a, b, normal, seconds);
    if (outcome.a_changed) update_motion(a, flown_a, is_over_budget);
    if (outcome.b_changed) update_motion(b, flown_b, is_over_budget);
    if (!outcome.crushed) keep_apart(a, b, normal, seconds);
    if (!outcome.a_changed)
        snap_to_face(b->base, &(Hit){0, back, box_face(box_at(a->base, impact->time), back)});
    else if (!outcome.crushed && (impact->hit.fraction > 0 || role == ROLE_STATIC))
        snap_to_face(a->base, &impact->hit);
}
