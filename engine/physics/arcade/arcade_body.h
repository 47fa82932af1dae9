/* What the arcade solver's stages hand on to each other about a body. */
#pragma once

#include "physics/collision/solver_set.h"

/* A contact with something that the body cannot move. It demands dot(velocity, normal) >= speed. A body that
 * is blocked against a push constrains the pusher in turn (shock propagation), so a stack is as firm as the
 * ground, whatever its masses. */
typedef struct Constraint {
    Vector normal;
    double speed;
    uint8_t role; /* Of the body at the root of the chain. */
    bool direct;  /* That body is the one touched. */
} Constraint;

enum { CONSTRAINT_LIMIT = 5 };

/* Each impact has a cost, which bounds the work for one body in a step. From COST_CLAMPED on its motion is
 * clamped: it no longer follows the velocity, and impacts can only slow it. At COST_EXHAUSTED it goes with
 * its platform, or waits for the next step. Its velocity is kept throughout. */
enum { COST_CLAMPED = 48, COST_EXHAUSTED = 80 };

typedef struct ArcadeBody {
    SolverBody *base;
    Vector velocity;  /* At the middle of the step, with its carry. */
    uint16_t version; /* Changes with its motion, which voids the impacts predicted for it. */
    uint8_t constraint_count;
    /* From the resting contacts. */
    bool is_riding;        /* It stands on something immovable, directly or not. */
    bool held_by_friction; /* On a slope. */
    /* From the impacts. */
    uint8_t cost;
    bool frozen;            /* It cannot even go with its platform. */
    bool struck_below;      /* It came down on something. */
    double energy_error;    /* What bounces have lost to the integration of gravity, for each unit of mass. */
    Vector platform_motion; /* Of the fastest one that carries or pushes it, directly or not. */
    Constraint constraints[CONSTRAINT_LIMIT];
} ArcadeBody;

#define FOR_EACH_CONSTRAINT(Type, name, body) \
    for (Type *name = (body)->constraints; (name) < (body)->constraints + (body)->constraint_count; (name)++)

/* One for each body of the solver set, by id, made when it is first needed. */
typedef struct ArcadeBodies {
    SolverSet *set;
    ARRAY(ArcadeBody) list; /* Reserved in full, so they never move. */
} ArcadeBodies;

/* Makes those that are missing. */
void arcade_bodies_extend(ArcadeBodies *bodies);

static inline ArcadeBody *arcade_body(ArcadeBodies *bodies, uint32_t id) {
    if (__builtin_expect(id >= bodies->list.count, 0)) arcade_bodies_extend(bodies);
    return &bodies->list.items[id];
}

static inline double mass_of(const ArcadeBody *body) {
    return body->base->tuning->mass;
}

/* How fast two bodies approach along a normal from b to a. */
static inline double closing_speed(const ArcadeBody *a, const ArcadeBody *b, Vector normal) {
    return dot(minus(b->velocity, a->velocity), normal);
}

static inline bool is_clamped(const ArcadeBody *body) {
    return body->cost >= COST_CLAMPED;
}

/* A box with weight and no bounce moves as a platformer's character does: on a slope it keeps its sideways
 * speed, and does not slide down. */
static inline bool is_character(const SolverBody *body) {
    return body->kind == SHAPE_BOX && body->gravity != 0 && body->bounce == 0;
}

static inline void share_platform(ArcadeBody *body, const ArcadeBody *other) {
    Vector motion = other->platform_motion;
    if (dot(motion, motion) > dot(body->platform_motion, body->platform_motion))
        body->platform_motion = motion;
}

/* Makes a body that has come to lean on a rider a rider too. Its velocity stays as it is. */
static inline void join_rider(ArcadeBody *body, const ArcadeBody *rider) {
    if (body->is_riding || !rider->is_riding) return;
    body->is_riding = true;
    body->base->carry.y = rider->base->carry.y;
    share_platform(body, rider);
}
