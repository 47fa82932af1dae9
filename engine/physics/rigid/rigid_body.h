/* What the contact solver's stages hand on to each other about a body. */
#pragma once

#include "physics/collision/solver_set.h"
#include "physics/rigid/solver.h"
#include "scene/joint.h"

/* Shapes this near, in pixels, have a contact even if they are not closing in. */
#define SPECULATIVE_MARGIN 1.0

/* Shapes this near count as touching. */
#define TOUCHING_GAP 0.1

/* In pixels per second. A script may be pressing a faster body against a wall, so that one never sleeps. */
#define SLOW_SPEED 4.0

/* A part has a copy of its root's motion, and its root has all else. */
typedef struct RigidBody {
    /* About the centre of mass, or a kinematic body's pivot: what is expected until the solver has run, and
     * then what happened. Its reach is that of the body's own shape. */
    Motion motion;
    Vector velocity; /* Of that centre. */
    double spin;
    SolverBody *base;
    const Isometry
        *isometry; /* From its own coordinates, at the start of the step; NULL unless it is turned. */
    float inverse_mass, inverse_inertia; /* 0 for what cannot move, or cannot turn. */
    float gravity;
    uint32_t root, proxy;
    uint32_t slot; /* In the solver; 0 if it has none. */
    uint8_t group; /* Of its island: see islands.h. */
    bool is_dynamic, is_sensor;
    bool turns;       /* Its shape follows the root's spin. */
    bool is_compound; /* It has solid parts. */
    bool has_joints;
    bool is_seed; /* It needs the contact solver, and so does all that it touches. */
    bool is_near; /* It is dynamic, and a chain of pairs leads from it to a seed. */
    bool is_asleep;
    bool is_solved;   /* It is in an island that has a seed, and is awake. */
    bool is_guest;    /* See guests.h. */
    bool is_grounded; /* Something immovable holds its island up. */
    bool starts_slow; /* It began the step slow enough to be still, and no motor drives it. */
    bool is_offset;   /* Its centre of mass is not its pivot. */
    bool is_held;     /* It has a constraint. */
} RigidBody;

/* The data of so many fits the first level of the cache. */
enum { CACHED_BODIES = 32 };

/* Where a step leaves a figure. */
typedef struct Pose {
    Transform *transform;
    BodyTuning *turning; /* NULL unless it turns, by this many radians. */
    double turn;
    Vector position;
    bool moves; /* To that position. */
} Pose;

typedef struct RigidBodies {
    SolverSet *set;
    ARRAY(RigidBody) list; /* By id, for those that were in the solver set when it was made. */
    ARRAY(Pose) poses;     /* Scratch, by id. */
    bool has_spinning_platform;
    bool has_upright; /* Some dynamic body does not tumble. */
} RigidBodies;

/* Makes room for every body. It keeps what the next function has made in this step. */
void rigid_bodies_reserve(RigidBodies *bodies);

/* A dynamic body that tumbles is sure to be needed, so it is gathered as soon as it has joined the solver
 * set, while its data is in the cache. Any thread may do it. */
void rigid_bodies_gather_tumblers(const RigidBodies *bodies, const TurnedBody *turned, size_t count);

/* Makes one for each other body of the solver set. Those that tumble, have parts or are in a heap are seeds.
 */
void rigid_bodies_gather(RigidBodies *bodies);

static inline RigidBody *root_of(const RigidBodies *bodies, uint32_t id) {
    return &bodies->list.items[bodies->list.items[id].root];
}

/* Whether the contact solver, or its sleep, decides where the body ends the step. */
static inline bool is_owned(const RigidBody *root) {
    return (root->is_solved | root->is_asleep) & !root->is_guest;
}

static inline bool are_joined_roots(const RigidBody *a, const RigidBody *b) {
    return a->has_joints & b->has_joints && b->base->figure && are_joined(a->base->figure, b->base->figure);
}

static inline bool is_moving(const RigidBody *body) {
    return !is_zero(body->velocity) || body->spin != 0;
}

static inline Vector velocity_at(const RigidBody *body, Vector point) {
    return along(body->velocity, perpendicular(minus(point, body->motion.centre)), body->spin);
}

/* Bodies get their slots in the order in which constraints name them, which follows their places. */
static inline uint32_t slot_of(Solver *solver, RigidBody *body) {
    if (body->slot != 0 || (!body->is_dynamic && !is_moving(body))) return body->slot;
    bool is_steered = body->is_guest || (body->gravity == 0 && !body->turns && !body->has_joints);
    Quad velocity = {(float)body->velocity.x, (float)body->velocity.y, (float)body->spin, is_steered};
    body->slot = solver_add_body(solver, velocity,
                                 (Quad){body->inverse_mass, body->inverse_inertia, 0, body->gravity});
    return body->slot;
}

/* Whether it collides as one circle or box. */
static inline bool has_one_piece(const SolverSet *set, const SolverBody *body) {
    return body->turned ? !turned_body(set, body->proxy)->placed.outline : body->kind != SHAPE_TERRAIN;
}

/* The one piece of such a body, at the start of the step. */
static inline void set_only_piece(const SolverSet *set, const SolverBody *body, Convex *convex) {
    Box box = box_moved(body->extent, body->position);
    if (body->turned)
        placed_convex(&turned_body(set, body->proxy)->placed, convex);
    else if (body->kind == SHAPE_CIRCLE)
        convex_set_circle(convex, box_centre(box), (body->extent.right - body->extent.left) / 2);
    else
        convex_set_upright(convex, box);
}

/* How deep a turned body may sink into a static solid: well short of its middle. */
static inline double allowed_depth(const SolverSet *set, const SolverBody *body) {
    const PlacedCollider *placed = body->turned ? &turned_body(set, body->proxy)->placed : NULL;
    double side = placed ? 2 * lesser(placed->half.x, placed->half.y) : box_least_side(body->extent);
    return lesser(side / 4, placed && placed->outline ? 0.25 : 1);
}

/* One convex piece of a body. */
typedef struct Piece {
    uint32_t body, number; /* The number is the same in every step. */
    uint32_t frame;        /* Pieces with the same one move together. It is 0 for all that stand still. */
    bool one_way;
    Convex convex;
} Piece;

typedef void RigidPieceVisitor(void *context, const Piece *piece);

/* Visits at least those of a body's pieces that a box meets on its way, as they lie at the start of the step.
 * A visitor may lower `*limit`, a fraction of the travel, to skip what lies beyond. */
void visit_pieces(const SolverSet *set, const SolverBody *body, Box box, Vector travel, const double *limit,
                  RigidPieceVisitor *visit, void *context);

/* The same, for all its pieces. Not for the floor or tiles. */
void visit_all_pieces(const SolverSet *set, const SolverBody *body, RigidPieceVisitor *visit, void *context);

/* Whether a shape is high enough for a one-way piece to hold it up, given how deep it already rested in it.
 */
bool is_above(const Convex *shape, const Convex *piece, double depth);

/* How far beyond its bounds a turn can carry a shape. */
static inline double swing_of(const Motion *motion) {
    return lesser(fabs(motion->angle), 2) * motion->reach;
}
