/* What one impact does to its two actors. An actor with too many impacts tires: from then on others can only
 * slow it. In the end it is spent, and waits for the next step or goes with whatever platform drives it. Its
 * velocity is kept throughout. */
#include "physics/common/motion.h"

/* What each kind of impact adds to an actor's strain, and the strains at which it stops bouncing, tires and
 * stops. A bounce or a slide strains it only if it has moved less than a pixel since the last. */
enum { JAM_STRAIN = 1, PUSH_STRAIN = 8, CLIP_STRAIN = 4, CHATTERING = 8, TIRED = 48, SPENT = 80 };

/* An actor also stops after this many turns in one step, or at its next turn once the step has taken this
 * many looks at neighbours. */
enum { TURN_LIMIT = 512, WORK_PER_BODY = 128, SPARE_WORK = 1000000 };

/* A ball that would creep up out of a hollow slower than this, in pixels per second, stays instead. */
#define SIMMER 10.0

bool is_tired(const Actor *actor) {
    return actor->strain >= TIRED;
}

bool is_spent(const Actor *actor) {
    return actor->strain == SPENT;
}

void halt(Actor *actor) {
    if (actor->role != ROLE_DYNAMIC) return;
    actor->motion = (Vector){0, 0};
    actor->strain = SPENT;
    actor->halted = true;
    actor->stamp++;
}

static void add_strain(Actor *actor, int strain) {
    actor->strain = (uint8_t)(actor->strain + strain < SPENT ? actor->strain + strain : SPENT);
}

/* Takes the climb out of the velocity of a walker, or of a ball that meets a wall. The slope gives it back,
 * if the actor can still go on. */
static void stop_climbing(Actor *actor, Brace met) {
    bool meets_wall = met.direct && fabs(met.normal.y) < GROUND_NORMAL && actor->bounce == 0;
    const Brace *ground = is_walker(actor) || meets_wall ? braces_ground(actor) : NULL;
    if (!ground || ground->normal.x == 0) return;
    double level = ground->speed / ground->normal.y;
    if ((actor->velocity.y - level) * actor->gravity < 0) actor->velocity.y = level;
}

/* A ball that rolls slowly down one side of a hollow into the other has reached the bottom. */
static void stop_rocking(Actor *actor, Brace met) {
    const Brace *ground = actor->kind == SHAPE_CIRCLE ? braces_ground(actor) : NULL;
    Vector drift = minus(actor->velocity, actor->tow);
    if (ground && ground->normal.x * met.normal.x < 0 && dot(drift, drift) < SIMMER * SIMMER)
        actor->velocity = actor->tow;
}

/* Turns an actor from something that it cannot move. The flight's speed is that of the middle of the step, so
 * a bounce at any other time leaves an account of energy to settle on arrival. False if a stronger brace
 * crushes it into that. */
static bool rebound(const World *world, Actor *actor, Brace brace, double bounce) {
    double speed = greater(0, brace.speed - dot(actor->velocity, brace.normal));

    if (bounce == 0) {
        stop_climbing(actor, brace);
        stop_rocking(actor, brace);
        brace_add(actor, brace);
        return braces_apply(actor) || dot(actor->velocity, brace.normal) >= brace.speed - SLOP;
    }
    Vector change = times(brace.normal, (1 + bounce) * speed);
    double early = actor->gravity * (world->seconds / 2 - actor->time),
           kick = actor->gravity * world->seconds / 2;
    double unseen_energy = (kick * kick / 2 - early * actor->velocity.y) * brace.normal.y * brace.normal.y;
    actor->energy_owed += early * change.y - (1 - bounce * bounce) * unseen_energy;
    actor->velocity = plus(actor->velocity, change);
    braces_prune(actor);
    return true;
}

/* Which actors an impact has affected, and whether one is being crushed, and so let into the other. */
typedef struct Outcome {
    bool a_changed, b_changed, crushed;
} Outcome;

static bool overlap_now(const Actor *a, const Actor *b) {
    return box_overlaps(box_grown(actor_box(a, a->time), -SLOP), actor_box(b, a->time));
}

/* An actor that a moving solid has already run into would be batted to and fro, ever faster. */
static bool is_being_crushed(const Actor *a, const Actor *b, Vector normal) {
    return b->role == ROLE_KINEMATIC && !is_oblique(normal) && b->kind != SHAPE_TERRAIN &&
           dot(b->motion, normal) > 0 && overlap_now(a, b);
}

static double energy_due(const World *world, const Actor *actor, double former_vy) {
    double early = actor->gravity * (world->seconds / 2 - actor->time);
    return (actor->energy_owed + early * (actor->velocity.y - former_vy)) * actor->tuning->mass;
}

/* After a bounce between two actors, the livelier takes on what both owe, since the other may be unable to
 * pay. In free flight their accounts cancel. */
static void pool_energy(const World *world, Actor *a, Actor *b, double former_vy_a, double former_vy_b) {
    if (a->gravity != b->gravity) return;
    double due = energy_due(world, a, former_vy_a) + energy_due(world, b, former_vy_b);
    bool is_a =
        a->tuning->mass * dot(a->velocity, a->velocity) > b->tuning->mass * dot(b->velocity, b->velocity);
    a->energy_owed = is_a ? due / a->tuning->mass : 0;
    b->energy_owed = is_a ? 0 : due / b->tuning->mass;
}

/* Bodies that rattle under their weight would bounce endlessly often before they came to rest. */
static bool is_chattering(const Actor *a, const Actor *b) {
    return a->gravity != 0 && (a->strain >= CHATTERING || b->strain >= CHATTERING);
}

/* A ball that a paddle squeezes against a wall would gain speed at each of its many bounces. */
static bool is_being_squeezed(const Actor *a, const Actor *b, Vector normal) {
    double push = dot(b->motion, normal);
    return b->role == ROLE_KINEMATIC && a->stamp > 0 && push > 0 && -dot(a->velocity, normal) > push;
}

/* A tired actor in a row with no bounce is spared. Spent, it would drop behind the row, and take very long to
 * catch up. */
static void add_push_strain(Actor *actor, Vector normal) {
    bool is_spared = is_tired(actor) && actor->bounce == 0 && !actor->heaped && !actor->earthed &&
                     !is_oblique(normal) && normal.y * actor->gravity == 0;
    if (!is_spared) add_strain(actor, PUSH_STRAIN);
}

static Outcome change_velocities(const World *world, Actor *a, Actor *b, Vector normal) {
    double speed = dot(minus(b->velocity, a->velocity), normal);
    double bounce =
        speed > 0 && !is_being_crushed(a, b, normal) ? impact_bounce(world, a, b, normal, speed) : 0;
    if (bounce < 1 && is_chattering(a, b)) bounce = 0;
    Brace on_a = {normal, dot(b->velocity, normal), b->role, b->role != ROLE_DYNAMIC};
    if (bounce >= 1 && is_being_squeezed(a, b, normal)) on_a.speed = 0;
    Brace on_b = {opposite(normal), -dot(a->velocity, normal), ROLE_DYNAMIC, false};
    bool b_firm = on_a.direct || braces_block(b, on_b.normal, &on_a.role);
    bool a_firm = !on_a.direct && braces_block(a, normal, &on_b.role);
    if (b_firm && !on_a.direct) on_a.speed = firm_speed(b, on_a);
    if (a_firm) on_b.speed = firm_speed(a, on_b);
    if (b_firm && (!a_firm || on_a.role <= on_b.role)) {
        bool crushed =
            !rebound(world, a, on_a, bounce) && (on_a.role == ROLE_KINEMATIC || b->role == ROLE_CLASSIC);
        return (Outcome){.a_changed = true, .crushed = crushed};
    }
    if (a_firm) {
        bool crushed = !rebound(world, b, on_b, bounce) && on_b.role == ROLE_KINEMATIC;
        return (Outcome){.b_changed = true, .crushed = crushed};
    }
    double vy_a = a->velocity.y, vy_b = b->velocity.y;
    bool is_free = a->brace_count + b->brace_count == 0;
    exchange_impulse(a, b, normal, bounce);
    if (bounce > 0 && (!is_free || a->energy_owed != 0 || b->energy_owed != 0))
        pool_energy(world, a, b, vy_a, vy_b);
    if (bounce == 0) {
        add_push_strain(a, normal);
        add_push_strain(b, normal);
    }
    return (Outcome){.a_changed = true, .b_changed = true};
}

/* Tires the actor, and gives its motion this speed along the normal if it has less. */
static void clip_motion(Actor *actor, Vector normal, double speed) {
    double lack = speed - dot(actor->motion, normal);
    if (lack <= 0 || actor->halted) return;
    actor->strain = is_tired(actor) ? actor->strain : TIRED;
    add_strain(actor, CLIP_STRAIN);
    Vector clipped = along(actor->motion, normal, lack), drift = minus(clipped, actor->tow);
    bool simmers = actor->earthed && drift.y * actor->gravity < 0 && dot(drift, drift) < SIMMER * SIMMER;
    bool can_be_towed = dot(actor->tow, normal) >= speed;
    actor->motion = (actor->strain == SPENT || simmers) && can_be_towed ? actor->tow : clipped;
    if (actor->strain < SPENT || can_be_towed) return;
    actor->motion = (Vector){0, 0};
    actor->halted = true;
}

/* Where the velocities did not keep two actors apart, whichever runs into the other is slowed. */
static void keep_apart(const World *world, Actor *a, Actor *b, Vector normal, Outcome outcome) {
    double speed_a = dot(a->motion, normal), speed_b = dot(b->motion, normal);
    if (outcome.crushed || (speed_b - speed_a) * world->seconds <= box_skin(actor_box(a, a->time)) / 8)
        return;
    double speed = b->role == ROLE_DYNAMIC ? clamp(dot(a->tow, normal), speed_a, speed_b) : speed_b;
    clip_motion(a, normal, speed);
    if (b->role != ROLE_DYNAMIC) return;
    clip_motion(b, opposite(normal), -speed);
    if (a->halted) clip_motion(b, opposite(normal), 0);
    if (b->halted) clip_motion(a, normal, 0);
}

static void follow_velocity(const World *world, Actor *actor, double seconds_flown) {
    if (actor->earthed && actor->gravity != 0) {
        hold_down(world, actor);
        braces_apply(actor);
    }
    actor->velocity = speed_limited(actor->velocity, actor->tuning);
    bool jammed = dot(actor->motion, actor->motion) * seconds_flown * seconds_flown < 1;
    if (jammed || is_tired(actor)) add_strain(actor, JAM_STRAIN);
    if (actor->stamp >= TURN_LIMIT ||
        world->work - world->work_before_flight > WORK_PER_BODY * world->slots.count + SPARE_WORK)
        actor->strain = SPENT;
    actor->halted |= actor->stamp >= 2 * TURN_LIMIT;
    if (actor->strain == SPENT) actor->motion = actor->halted ? (Vector){0, 0} : actor->tow;
    if (!is_tired(actor)) actor->motion = actor->velocity;
}

static void share_footing(Actor *a, Actor *b, Vector normal) {
    a->earthed = b->earthed = a->earthed || b->earthed;
    share_tow(a, b->tow);
    share_tow(b, a->tow);
    if (normal.y * a->gravity < 0) join_rider(a, b);
    if (normal.y * b->gravity > 0) join_rider(b, a);
}

void respond_to_impact(World *world, Actor *a, Actor *b, const Impact *impact) {
    Vector normal = impact->hit.normal;
    double flown_a = impact->time - a->time, flown_b = impact->time - b->time;
    actor_advance(a, impact->time);
    a->came_down |= side_of(normal) == SIDE_BELOW;
    if (b->role == ROLE_DYNAMIC) {
        actor_advance(b, impact->time);
        b->came_down |= side_of(normal) == SIDE_ABOVE;
        share_footing(a, b, normal);
    } else if (b->role == ROLE_KINEMATIC && dot(b->motion, normal) > dot(a->tow, normal)) {
        a->tow = b->motion;
    }
    Outcome outcome = change_velocities(world, a, b, normal);
    if (outcome.a_changed) follow_velocity(world, a, flown_a);
    if (outcome.b_changed) follow_velocity(world, b, flown_b);
    keep_apart(world, a, b, normal, outcome);
    if (!outcome.a_changed) {
        Box box = actor_box(a, a->time);
        set_flush(b, &(Hit){0, opposite(normal), box_face(box, opposite(normal))});
    } else if (!outcome.crushed && (impact->hit.share > 0 || b->role == ROLE_STATIC)) {
        set_flush(a, &impact->hit);
    }
}
