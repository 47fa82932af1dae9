/* The bodies that may meet another in this step, copied side by side for the solvers. Most bodies of a scene
 * are never among them. A body joins when the broad phase first finds it, which can be in any stage. What
 * only one solver or stage needs of a body is in an array of its own, under the same id. */
#pragma once

#include "physics/collision/collider.h"
#include "physics/collision/proxies.h"
#include "physics/common/motion.h"

/* Curved bodies that slide part by a hair. Within this many pixels they still count as touching. */
#define SLOP 0.05

/* The broad phase gives the contact solver's bodies this much more room, since they may be pushed any way. */
#define CONTACT_SOLVER_ROOM 0.5

typedef struct SolverBody {
    /* Its sweep: from `position` at `time`, seconds into the step, it goes straight on at `motion`. */
    Vector position;
    Box extent; /* Its bounds, measured from its position. */
    Vector motion;
    double time;
    uint32_t id, proxy;
    uint8_t role, kind; /* A Role and a ShapeKind. */
    bool sensor, one_way;
    uint8_t mobility;            /* How free it is to move, which orders a pair. */
    bool needs_query;            /* The broad phase's pairs may lack some of its neighbours. */
    bool crowded;                /* It overlaps so many that it only separates from them. */
    bool has_rider;              /* One rests on it, or is dropping through it. */
    bool turned;                 /* See turned.h. */
    bool is_solved;              /* The contact solver has moved or spun it. */
    bool is_guest, is_pushed;    /* See rigid/guests.h. */
    uint8_t sides, former_sides; /* BodySide bits, of this step and of the last. */
    Filter filter;
    double bounce, gravity;
    const BodyTuning *tuning;
    Figure *figure; /* NULL for the floor, like the two below. */
    Transform *transform;
    Body *body;
    Vector carry; /* The velocity that it gets from what it stands on. */
} SolverBody;

enum { FLOOR_ID = 0 };

/* A turned collider, as the step found it. */
typedef struct TurnedBody {
    PlacedCollider placed;
    uint32_t proxy, root; /* The second is that of body_root. */
    Filter filter;
    bool is_tumbler; /* It is dynamic, and no part. */
} TurnedBody;

typedef struct SolverSet {
    Proxies *proxies;
    Storage *storage;
    double seconds, gravity, floor; /* Of this step. */
    ARRAY(SolverBody) bodies;       /* By id. Reserved in full, so they never move. */
    ARRAY(TurnedBody) turned;       /* All of the scene's, in its order. */
    ARRAY(uint32_t) turned_index;   /* By proxy: its place in `turned`, if it is there. */
    /* What is among them, so that stages can be skipped. */
    bool has_terrain, has_friction, has_classic, has_dynamic, has_moving_kinematic, has_dead_ball, has_parts;
    bool has_joints;
} SolverSet;

/* Reads the scene's settings, and leaves only the floor in the set. */
void solver_set_begin_step(SolverSet *set);

/* Adds the body of the proxy at this index, as it was at the start of the step. */
SolverBody *solver_set_add(SolverSet *set, uint32_t index);

void solver_set_add_turned(SolverSet *set, const TurnedBody *turned);

/* Writes a body's position and sides back to the scene. */
void solver_set_store(SolverSet *set, const SolverBody *body);

static inline SolverBody *solver_body(const SolverSet *set, uint32_t id) {
    return &set->bodies.items[id];
}

static inline SolverBody *solver_set_find_or_add(SolverSet *set, uint32_t proxy) {
    uint32_t id = set->proxies->list.items[proxy].solver_body;
    return id ? solver_body(set, id) : solver_set_add(set, proxy);
}

/* Loops over every body but the floor, and over those that join meanwhile. */
#define FOR_EACH_BODY(name, set) \
    for (SolverBody *name = solver_body(set, 1); (name) < (set)->bodies.items + (set)->bodies.count; (name)++)

static inline const Proxy *proxy_of(const SolverSet *set, const SolverBody *body) {
    return &set->proxies->list.items[body->proxy];
}

static inline TurnedBody *turned_body(const SolverSet *set, uint32_t proxy) {
    return &set->turned.items[set->turned_index.items[proxy]];
}

static inline Filter proxy_filter(const Proxy *proxy, const Body *body, Role role) {
    return body_filter(body, role == ROLE_STATIC && proxy->was_moved ? ROLE_KINEMATIC : role);
}

INLINED void prefetch_components(const Figure *figure) {
    __builtin_prefetch(&figure->transform->x);
    __builtin_prefetch(&figure->transform->picture);
    __builtin_prefetch(&figure->body->vx);
    __builtin_prefetch(&figure->body->sides);
}

static inline Vector position_at(const SolverBody *body, double time) {
    return along(body->position, body->motion, time - body->time);
}

static inline Box box_at(const SolverBody *body, double time) {
    return box_moved(body->extent, position_at(body, time));
}

/* All that the body covers from `time` to the end of the step. */
static inline Box swept_box(const SolverSet *set, const SolverBody *body, double time) {
    return box_swept(box_at(body, time), times(body->motion, set->seconds - time));
}

static inline Shape shape_at(const SolverBody *body, double time) {
    return collider_shape(body->figure, body->kind, body->one_way, body->extent, position_at(body, time));
}

/* Its shape as another meets it. A one-way body that can be pushed still stands on the ground. */
static inline Shape shape_facing(const SolverBody *body, const SolverBody *other, double time) {
    Shape shape = shape_at(body, time);
    shape.one_way &= other->role > ROLE_KINEMATIC;
    return shape;
}

static inline void advance_to(SolverBody *body, double time) {
    body->position = position_at(body, time);
    body->time = time;
}

static inline bool was_resting(const SolverBody *body) {
    return body->former_sides & SIDE_RESTING;
}

/* Whether a normal that points at the body holds it up against its gravity. */
static inline bool is_ground_for(const SolverBody *body, Vector normal) {
    return body->gravity > 0 ? normal.y <= -GROUND_NORMAL : body->gravity < 0 && normal.y >= GROUND_NORMAL;
}

/* The side of a body at which a normal points in. */
static inline uint8_t side_of(Vector normal) {
    if (fabs(normal.y) >= GROUND_NORMAL) return normal.y < 0 ? SIDE_BELOW : SIDE_ABOVE;
    return normal.x > 0 ? SIDE_LEFT : SIDE_RIGHT;
}

/* Puts first the one that is freer to move, or else earlier in the scene. Terrain and the floor come last. */
static inline Pair ordered_pair(const SolverBody *a, const SolverBody *b) {
    uint32_t ids[] = {a->id, b->id};
    int swap = ((uint64_t)a->mobility << 32 | ~a->proxy) < ((uint64_t)b->mobility << 32 | ~b->proxy);
    return (Pair){ids[swap], ids[!swap]};
}

/* Whether a body ignores this contact with another, since the contact solver has dealt with it. */
static inline bool is_settled(const SolverBody *body, const SolverBody *other, Vector normal) {
    return body->is_guest && other->is_solved && !is_ground_for(body, normal);
}

/* Of an ordered pair: whether they only report overlaps, and never block each other. */
static inline bool is_sensor_pair(const SolverBody *a, const SolverBody *b) {
    return a->sensor || b->sensor || a->role <= ROLE_KINEMATIC;
}

/* The steps of solver_set_add, in line, for a hot caller that knows the role and the shape. */

/* The velocity at the middle of the step, which is the one that a body moves by. */
INLINED Vector starting_motion(const SolverSet *set, const Proxy *proxy, const Body *body, Role role,
                               double gravity) {
    if (role == ROLE_KINEMATIC) return (Vector){body->vx, body->vy};
    if (role != ROLE_DYNAMIC) return (Vector){0, 0};
    Vector velocity = mid_step_velocity(body, proxy->speed, gravity, set->seconds);
    return body->tuning && body->tuning->max_speed > 0 ? speed_limited(velocity, body->tuning) : velocity;
}

/* Gives a body its id, and notes what it brings to the set. */
INLINED SolverBody *solver_set_admit(SolverSet *set, Proxy *proxy, ShapeKind kind, Role role) {
    const Body *body = proxy->figure->body;
    set->has_classic |= role == ROLE_CLASSIC;
    set->has_dynamic |= role == ROLE_DYNAMIC;
    set->has_dead_ball |= role == ROLE_DYNAMIC && kind == SHAPE_CIRCLE && body->bounce < 1;
    set->has_terrain |= kind == SHAPE_TERRAIN;
    set->has_friction |= body->tuning && body->tuning->friction > 0;
    set->has_moving_kinematic |= role == ROLE_KINEMATIC && !is_zero((Vector){body->vx, body->vy});
    proxy->solver_body = (uint32_t)set->bodies.count++;
    return solver_body(set, proxy->solver_body);
}

/* Fills in one that has its id. It writes to nothing that another body uses, so any thread may do it.
 *
 * `integrate` has already moved the body in the scene, as if it would meet nothing. A solver starts from
 * before that move, so the position and the vertical speed are read from the proxy, which saved them. */
INLINED void solver_set_fill(const SolverSet *set, uint32_t index, const TurnedBody *turned, ShapeKind kind,
                             Role role) {
    const Proxy *proxy = &set->proxies->list.items[index];
    Figure *figure = proxy->figure;
    Body *body = figure->body;
    Box extent = turned ? box_moved(placed_bounds(&turned->placed), opposite(proxy->position))
                        : collider_extent(figure);
    double gravity = role == ROLE_DYNAMIC ? set->gravity * body->gravity_scale : 0;
    Vector motion = starting_motion(set, proxy, body, role, gravity);
    uint32_t id = proxy->solver_body;
    SolverBody *restrict added = &set->bodies.items[id];
    /* Member by member, since compilers clear a struct of this size with a slow instruction. */
    added->position = proxy->position, added->extent = extent, added->motion = motion, added->time = 0;
    added->id = id, added->proxy = index;
    added->filter = turned ? turned->filter : proxy_filter(proxy, body, role);
    added->bounce = body->bounce, added->gravity = gravity, added->tuning = body_tuning(body);
    added->figure = figure, added->transform = figure->transform, added->body = body;
    added->carry = (Vector){0, 0};
    bool sensor = body->sensor, one_way = body->one_way;
    uint8_t former_sides = proxy->sides;
    /* Terrain first, then in the order of Role; within a role, one that a script moved is freer. */
    added->mobility =
        kind == SHAPE_TERRAIN && (!turned || role == ROLE_STATIC) ? 0 : 1 + 2 * role + proxy->was_moved;
    added->role = role, added->kind = kind, added->sensor = sensor, added->one_way = one_way;
    added->needs_query = added->crowded = added->has_rider = false;
    added->turned = turned;
    added->is_solved = added->is_guest = added->is_pushed = false;
    added->sides = 0, added->former_sides = former_sides;
    if (role == ROLE_CLASSIC) body->fall = proxy->speed;
}
