/* How a figure moves and collides. What most bodies never set lives in a BodyTuning, made on first use.
 * physics/sleep.c hashes all from `mass` and from `vx` onward, so a field added after those wakes the world.
 */
#pragma once

#include "scene/object.h"

typedef enum BodyKind {
    BODY_DYNAMIC,
    BODY_STATIC,
    BODY_KINEMATIC, /* Moves by its velocity, pushes and carries, and is never pushed. */
    BODY_CLASSIC,   /* Falls by `fall` pixels a step, as in Engine.js. Static while that is 0. */
} BodyKind;

/* The sides of a body that touch something solid. */
typedef enum BodySide {
    SIDE_BELOW = 1,
    SIDE_ABOVE = 2,
    SIDE_LEFT = 4,
    SIDE_RIGHT = 8,
    SIDE_RESTING = 16, /* It, or its stack, stands on an immovable body; `vy` is relative to that. */
    SIDE_STRUCK = 32,  /* It hit something below during the step, even if it bounced off. */
} BodySide;

typedef struct BodyTuning {
    Object object;
    double mass;
    double friction;
    double max_speed; /* 0 for no limit. */
    /* How far the collider lies inside the drawn figure. A circle shrinks to fit what is left. */
    double inset_left, inset_top, inset_right, inset_bottom;
    double first_fall; /* The `fall` that a classic body was made with. */
} BodyTuning;

typedef struct Body {
    Object object;
    double vx, vy; /* Pixels per second. */
    double gravity_scale;
    double bounce;
    double fall;
    BodyTuning *tuning;
    uint32_t layer, mask; /* Two bodies collide when each one's layer has a bit in the other's mask. */
    uint8_t kind;
    bool sensor;     /* Reports overlaps without blocking. */
    bool one_way;    /* Solid only from above. */
    bool ghost;      /* Collides with nothing, not even the floor. */
    uint8_t sides;   /* BodySide bits, as of the last step. */
    bool fall_reset; /* A landing in the last step set `fall` back to the scene's gravity. */
    /* Derived. */
    bool attached; /* A figure holds it. */
} Body;

extern const ObjectClass body_class, body_tuning_class;
extern const BodyTuning default_body_tuning;

static inline const BodyTuning *body_tuning(const Body *body) {
    return body->tuning ? body->tuning : &default_body_tuning;
}

/* The tuning to write to, or NULL when out of memory. */
BodyTuning *body_own_tuning(Body *body);

/* Whether it stands on something: Rigido's `colision`. */
static inline bool body_is_standing(const Body *body) {
    return body->sides & SIDE_BELOW;
}

/* Whether it stands on something, or bounced off something below in the last step. */
static inline bool body_touched_down(const Body *body) {
    return body->sides & (SIDE_BELOW | SIDE_STRUCK);
}
