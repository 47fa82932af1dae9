/* A body as the solver works on it during one step. */
#pragma once

#include "physics/collision/collider.h"

#define NONE UINT32_MAX

/* Curved bodies that slide part by a hair. Within this many pixels they still count as touching. */
#define SLOP 0.05

/* A body that slides round a curve leaves it in short hops. Within this many pixels the contact goes on. */
#define LINGER 1.0

/* Something that an actor leans on and cannot move. It demands dot(velocity, normal) >= speed. An actor
 * braced against a push braces the pusher in turn, so a stack is as firm as the ground, whatever its masses.
 */
typedef struct Brace {
    Vector normal;
    double speed;
    uint8_t role; /* Of the body at the root of the chain; ROLE_DYNAMIC for a heap of balls. */
    bool direct;  /* That body is the one touched. */
} Brace;

enum { BRACE_LIMIT = 5, FLOOR_ACTOR = 0 };

/* A body that may meet another in this step. */
typedef struct Actor {
    Vector position; /* At `time`. */
    Box extent;
    Vector motion; /* How it moves. That is its velocity, until it tires. */
    double time;   /* Seconds into the step. */
    uint32_t slot;
    uint8_t role, kind;
    bool sensor, one_way;
    Vector velocity; /* With the carry. */
    double gravity, bounce;
    Figure *figure;
    Transform *transform;
    Body *body;
    const BodyTuning *tuning;
    Filter filter;
    uint32_t first_contact, first_neighbour;
    uint32_t support; /* The contact that carries it. */
    /* From here to the braces, all starts at zero. */
    uint16_t stamp; /* Changes with its motion, which voids the impacts foreseen. */
    uint8_t sides, brace_count;
    uint8_t freedom; /* To move: it orders a pair. */
    uint8_t strain;  /* Grows with each impact, and bounds the work spent on it. */
    uint8_t visits;  /* To the queue. */
    bool strayed;    /* Its neighbours are not those that the broad phase found. */
    bool crowded;    /* It overlaps so many that it only separates from them. */
    bool held;       /* By friction, on a slope. */
    bool heaped;     /* It leans on a ball, or a ball on it. */
    bool earthed;    /* Its heap stands on something, which takes whatever momentum it loses. */
    bool pinned;     /* Something immovable has displaced it. */
    bool halted;     /* It is spent, and cannot even go with its tow. */
    bool came_down;  /* On something, in an impact. */
    bool carries;    /* A rider rests on it, or is dropping through it. */
    bool by_terrain; /* It ends the step within the bounds of some. */
    bool queued;
    Vector carry;       /* What its support adds to its own velocity. */
    Vector tow;         /* The motion of the fastest platform that it has felt, directly or not. */
    double energy_owed; /* For each unit of mass, by bounces that fell between two kicks of gravity. */
    Brace braces[BRACE_LIMIT];
} Actor;

static inline Vector actor_position(const Actor *actor, double time) {
    return along(actor->position, actor->motion, time - actor->time);
}

static inline Box actor_box(const Actor *actor, double time) {
    return box_moved(actor->extent, actor_position(actor, time));
}

static inline Shape actor_shape(const Actor *actor, double time) {
    return collider_shape(actor->figure, actor->kind, actor->one_way, actor->extent,
                          actor_position(actor, time));
}

/* Its shape as another meets it. A one-way body that can be pushed still stands on the ground. */
static inline Shape shape_facing(const Actor *actor, const Actor *other, double time) {
    Shape shape = actor_shape(actor, time);
    shape.one_way &= other->role > ROLE_KINEMATIC;
    return shape;
}

static inline void actor_advance(Actor *actor, double time) {
    actor->position = actor_position(actor, time);
    actor->time = time;
}

/* Whether a normal that points at the actor holds it up against its gravity. */
static inline bool is_ground_for(const Actor *actor, Vector normal) {
    return actor->gravity > 0 ? normal.y <= -GROUND_NORMAL : actor->gravity < 0 && normal.y >= GROUND_NORMAL;
}

/* A box with weight and no bounce keeps its sideways speed on a slope, and does not slide down it. */
static inline bool is_walker(const Actor *actor) {
    return actor->kind == SHAPE_BOX && actor->gravity != 0 && actor->bounce == 0;
}

static inline void share_tow(Actor *actor, Vector tow) {
    if (dot(tow, tow) > dot(actor->tow, actor->tow)) actor->tow = tow;
}

/* The side of a body at which a normal points in. */
static inline uint8_t side_of(Vector normal) {
    if (fabs(normal.y) >= GROUND_NORMAL) return normal.y < 0 ? SIDE_BELOW : SIDE_ABOVE;
    return normal.x > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

/* Of an ordered pair: whether they only report overlaps. */
static inline bool only_sense(const Actor *a, const Actor *b) {
    return a->sensor || b->sensor || a->role <= ROLE_KINEMATIC;
}

/* Whether a dynamic actor's shape, across this gap, touches a piece of a solid one. */
static inline bool is_touch(const Shape *shape, const Shape *piece, Gap gap, const Actor *other) {
    double reach = other->role == ROLE_DYNAMIC && is_oblique(gap.normal) ? SLOP : box_skin(shape->box);
    return gap.distance <= reach && !gap.corner && shape_blocks(shape, piece, gap);
}

static inline bool are_balls(const Actor *a, const Actor *b) {
    return (a->kind == SHAPE_CIRCLE) & (b->kind == SHAPE_CIRCLE);
}

/* Of two balls: how their centres differ when their positions do not, and the distance at which they are
 * near. */
static inline Vector ball_offset(const Actor *a, const Actor *b) {
    return times((Vector){a->extent.left + a->extent.right - b->extent.left - b->extent.right,
                          a->extent.top + a->extent.bottom - b->extent.top - b->extent.bottom},
                 0.5);
}

static inline double ball_reach(const Actor *a, const Actor *b) {
    return (a->extent.right - a->extent.left + b->extent.right - b->extent.left) / 2 +
           (a->bounce + b->bounce < 1 ? LINGER : SLOP);
}

/* False if the actors' bounds, or two balls, are surely too far apart to touch when `a` lies at `offset`
 * from `b`. It spares most pairs the narrow phase. */
static inline bool are_near(const Actor *a, const Actor *b, Vector offset) {
    if (!are_balls(a, b)) return box_touches(box_grown(box_moved(a->extent, offset), LINGER), b->extent);
    Vector apart = plus(offset, ball_offset(a, b));
    return dot(apart, apart) <= ball_reach(a, b) * ball_reach(a, b);
}

static inline uint64_t precedence(const Actor *actor) {
    return (uint64_t)actor->freedom << 32 | ~actor->slot;
}

/* Puts first the one that is freer to move, or else earlier in the scene. Terrain and the floor come last. */
static inline void order_pair(Actor **a, Actor **b) {
    Actor *both[] = {*a, *b};
    int swap = precedence(*a) < precedence(*b);
    *a = both[swap];
    *b = both[!swap];
}

/* Of two with one normal, the more demanding stays. With no room left, the weakest goes. */
void brace_add(Actor *actor, Brace brace);

/* Changes the velocity as little as satisfies the braces. If none does, the weakest give way, and the result
 * is false. Then drops those that the actor is leaving. */
bool braces_apply(Actor *actor);

/* Drops the braces that the velocity does not run along. */
void braces_prune(Actor *actor);

/* The brace that the actor stands on, or NULL. */
const Brace *braces_ground(const Actor *actor);

/* Whether the actor is braced against a push, and if so by what role. */
bool braces_block(const Actor *actor, Vector push, uint8_t *role);

/* The speed of a brace that a blocked actor passes on. Only a kinematic body, or a walker that lifts
 * its load, does work through it: two wedged balls that drove each other would speed up without end. */
double firm_speed(const Actor *actor, Brace brace);

/* Gives two dynamic actors equal and opposite impulses, as far as their braces let them move. */
void exchange_impulse(Actor *a, Actor *b, Vector normal, double bounce);
