/* Moves the actors through the step, one impact after another. Every impact is foreseen by a sweep and dealt
 * with at its own moment, so nothing is passed at any speed. An actor with too many impacts tires: from then
 * on others can only slow it. In the end it is spent, and waits for the next step or goes with whatever
 * platform drives it. Its velocity is kept throughout. */
#include "physics/motion.h"

#include <float.h>

/* What each kind of impact adds to an actor's strain, and the strains at which it stops bouncing, tires and
 * stops. A bounce or a slide strains it only if it has moved less than a pixel since the last. */
enum { JAM_STRAIN = 1, PUSH_STRAIN = 8, CLIP_STRAIN = 4, CHATTERING = 8, TIRED = 48, SPENT = 80 };

/* An actor also stops after this many turns in one step, or at its next turn once the step has taken this
 * many looks at neighbours. */
enum { TURN_LIMIT = 512, WORK_PER_BODY = 128, SPARE_WORK = 1000000 };

/* A ball that would creep up out of a hollow slower than this, in pixels per second, stays instead. */
#define SIMMER 10.0

enum { BATCH = 64 };

bool is_tired(const Actor *actor) {
    return actor->strain >= TIRED;
}

/* Times are never negative, so their bits ascend with them. Of two at one time, the first foreseen is first.
 */
static inline bool is_sooner(Keyed a, Keyed b) {
    return a.key < b.key + (a.item < b.item);
}

static Impact *schedule(World *world, double time) {
    Keyed entry = {.item = (uint32_t)world->impacts.count};
    memcpy(&entry.key, &time, sizeof time);
    array_push(&world->agenda);
    Keyed *heap = world->agenda.items;
    size_t place = world->agenda.count - 1;
    for (; place > 0 && is_sooner(entry, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
    return array_push(&world->impacts);
}

static Impact take_soonest(World *world) {
    Keyed *heap = world->agenda.items, soonest = heap[0];
    size_t count = --world->agenda.count, place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * child + 1) {
        child += is_sooner(heap[child + 1], heap[child]);
        if (!is_sooner(heap[child], heap[count])) break;
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return world->impacts.items[soonest.item];
}

/* Whether the classic stage deals with the pair, it is two static solids, or it is too deep in a crowd. */
static inline bool is_left_out(const Actor *a, const Actor *b) {
    if (a->role == ROLE_CLASSIC) return b->role != ROLE_KINEMATIC || !only_sense(a, b);
    if (a->role == ROLE_STATIC && b->role == ROLE_STATIC) return !a->sensor && !b->sensor;
    return a->crowded && b->crowded && (b->role > ROLE_KINEMATIC || only_sense(a, b));
}

/* Whether two balls never come near. */
static inline bool pass_clear(const World *world, const Actor *a, const Actor *b, double now) {
    Vector apart = plus(minus(actor_position(a, now), actor_position(b, now)), ball_offset(a, b));
    Vector travel = times(minus(a->motion, b->motion), world->seconds - now);
    double share = -dot(apart, travel) / (dot(travel, travel) + DBL_MIN);
    Vector nearest =
        along(apart, travel, lesser_each(greater_each((Vector){share, 0}, (Vector){0, 0}), (Vector){1, 1}).x);
    return dot(nearest, nearest) > ball_reach(a, b) * ball_reach(a, b);
}

/* Schedules the next impact of an ordered pair, should both keep their motion. */
static void foresee(World *world, const Actor *a, const Actor *b, double now) {
    if (is_left_out(a, b)) return;
    Pair pair = {actor_index(world, a), actor_index(world, b)};
    Vector travel = times(minus(a->motion, b->motion), world->seconds - now);
    Vector offset = minus(actor_position(a, now), actor_position(b, now));

    if (are_near(a, b, plus(offset, travel))) *array_push(&world->closing_pairs) = pair;
    if (is_zero(travel) && !only_sense(a, b)) return;
    Shape shape = shape_facing(a, b, now), other = shape_beside(world, a, b, now);
    Hit hit;
    if (only_sense(a, b)) {
        shape = shape_core(shape);
        other.one_way = false;
        if (collider_meets(&shape, &other, &hit.normal)) {
            note_touch(world, a, b, hit.normal, now, false);
            return;
        }
    }
    if (is_zero(travel) || !collider_sweep(&shape, &other, travel, &hit)) return;
    double wait = hit.share * (world->seconds - now);
    hit.face += (hit.normal.x == 0 ? b->motion.y : b->motion.x) * wait;
    double time = lesser(now + wait, world->seconds);
    *schedule(world, time) = (Impact){time, hit, pair.a, pair.b, a->stamp, b->stamp};
}

/* One search of the tree serves both actors of an impact, when they meet the same layers. */
typedef struct Outlook {
    World *world;
    Actor *actors[2]; /* The second may be NULL. */
    Box paths[2];
} Outlook;

static bool foresee_with(void *context, Actor *other) {
    const Outlook *outlook = context;
    World *world = outlook->world;
    other->strayed |= other->role == ROLE_CLASSIC;
    for (int i = 0; i < 2 && outlook->actors[i] && outlook->actors[i] != other; i++) {
        Actor *a = outlook->actors[i], *b = other;
        double now = a->time;
        if (outlook->actors[1] && !box_touches(outlook->paths[i], path_from(world, other, now))) continue;
        if (are_balls(a, b) && pass_clear(world, a, b, now)) continue;
        order_pair(&a, &b);
        foresee(world, a, b, now);
    }
    return true;
}

static void halt(Actor *actor) {
    if (actor->role != ROLE_DYNAMIC) return;
    actor->motion = (Vector){0, 0};
    actor->strain = SPENT;
    actor->halted = true;
    actor->stamp++;
}

static void look_ahead(World *world, Actor *actor, Actor *partner) {
    Outlook outlook = {world, {actor, partner}, {box_grown(path_from(world, actor, actor->time), SLOP)}};
    Box area = outlook.paths[0];
    if (partner) {
        Box path = outlook.paths[1] = box_grown(path_from(world, partner, partner->time), SLOP);
        area = box_including(box_including(area, (Vector){path.left, path.top}),
                             (Vector){path.right, path.bottom});
    }
    uint32_t roles = !actor->crowded            ? TREE_ANY
                     : only_sense(actor, actor) ? TREE_STATIC
                                                : TREE_STATIC | TREE_ANCHORED;
    if (visit_neighbours(world, actor, area, roles, foresee_with, &outlook)) return;
    halt(actor);
    if (partner) halt(partner);
}

static bool can_look_together(const World *world, const Actor *a, const Actor *b) {
    return !world->is_crowded && a->filter.layer == b->filter.layer && a->filter.mask == b->filter.mask;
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
    add_strain(a, bounce > 0 ? 0 : PUSH_STRAIN);
    add_strain(b, bounce > 0 ? 0 : PUSH_STRAIN);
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

static bool note_turn(World *world, Actor *actor, Vector former_motion) {
    if (is_zero(minus(actor->motion, former_motion))) return false;
    actor->stamp++;
    register_path(world, actor);
    return true;
}

static void share_footing(Actor *a, Actor *b, Vector normal) {
    a->earthed = b->earthed = a->earthed || b->earthed;
    share_tow(a, b->tow);
    share_tow(b, a->tow);
    if (normal.y * a->gravity < 0) join_rider(a, b);
    if (normal.y * b->gravity > 0) join_rider(b, a);
}

static void collide(World *world, Actor *a, Actor *b, const Impact *impact) {
    Vector normal = impact->hit.normal, motion_a = a->motion, motion_b = b->motion;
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
    bool a_turned = note_turn(world, a, motion_a), b_turned = note_turn(world, b, motion_b);
    if (b->role == ROLE_STATIC && !a_turned && a->strain < SPENT) a_turned = ++a->stamp;
    bool together = a_turned && b_turned && can_look_together(world, a, b);
    if (a_turned) look_ahead(world, a, together ? b : NULL);
    if (b_turned && !together) look_ahead(world, b, NULL);
}

/* Sifts a batch of the broad phase's pairs first: half of those of balls miss, which no branch could predict.
 */
static void foresee_listed(World *world, size_t first) {
    const Actor *actors = world->actors.items;
    Pair kept[BATCH];
    size_t count = 0;
    for (size_t i = first; i < first + BATCH && i < world->pairs.count; i++) {
        const Actor *a = &actors[world->pairs.items[i].a], *b = &actors[world->pairs.items[i].b];
        if (a->strayed || b->strayed || is_left_out(a, b)) continue;
        kept[count] = world->pairs.items[i];
        count += are_balls(a, b) ? !pass_clear(world, a, b, 0) : 1;
    }
    for (size_t i = 0; i < count; i++) foresee(world, &actors[kept[i].a], &actors[kept[i].b], 0);
}

static void take_off(World *world) {
    world->impacts.count = world->closing_pairs.count = 0;
    world->work_before_flight = world->work;
    FOR_EACH_ACTOR (actor, world) {
        if (actor->role != ROLE_DYNAMIC || is_zero(minus(actor->motion, actor->velocity))) continue;
        actor->motion = actor->velocity;
        if (!is_zero(actor->motion)) actor->strayed |= register_path(world, actor);
    }
    for (size_t first = 0; first < world->pairs.count; first += BATCH) foresee_listed(world, first);
    FOR_EACH_ACTOR (actor, world)
        if (actor->strayed && actor->role != ROLE_CLASSIC) look_ahead(world, actor, NULL);
}

void fly(World *world) {
    take_off(world);
    while (world->agenda.count > 0) {
        Impact impact = take_soonest(world);
        Actor *a = &world->actors.items[impact.a], *b = &world->actors.items[impact.b];
        if (a->stamp != impact.stamp_a || b->stamp != impact.stamp_b) continue;
        note_touch(world, a, b, impact.hit.normal, impact.time, false);
        if (!only_sense(a, b)) collide(world, a, b, &impact);
    }
}
