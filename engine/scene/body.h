/* How a figure moves and collides. What most bodies never set lives in a BodyTuning, made on first use.
 * physics/collision/state_hash.c hashes all of a tuning's state, so a change to a field that is added there
 * wakes what sleeps. */
#pragma once

#include "scene/figure.h"

typedef enum BodyKind {
    BODY_DYNAMIC,
    BODY_STATIC,
    BODY_KINEMATIC, /* Moves by its velocity, pushes and carries, and is never pushed. */
    BODY_CLASSIC,   /* Falls by `fall` pixels a step, as in Engine.js. Static while that is 0. */
    BODY_PART,      /* A further shape of the nearest ancestor that has another kind. */
} BodyKind;

typedef enum BodyFlag {
    BODY_TURNS = 1, /* The figure's rotation turns its collider. */
    BODY_SOFT = 2,  /* It eases away from other soft bodies, instead of blocking them. */
    BODY_ROUND = 4, /* An image or a rectangle collides as a circle. */
} BodyFlag;

/* The sides of a body that touch something solid. */
typedef enum BodySide {
    SIDE_BELOW = 1,
    SIDE_ABOVE = 2,
    SIDE_LEFT = 4,
    SIDE_RIGHT = 8,
    SIDE_RESTING = 16,  /* It, or its stack, stands on an immovable body; `vy` is relative to that. */
    SIDE_STRUCK = 32,   /* It hit something below during the step, even if it bounced off. */
    SIDE_ASLEEP = 64,   /* Its island sleeps. */
    SIDE_IN_HEAP = 128, /* It is a ball that presses on another upright body, or overlaps one. */
} BodySide;

typedef struct BodyTuning {
    Object object;
    double mass;
    double friction;
    double max_speed; /* 0 for no limit. */
    /* How far the collider lies inside the drawn figure. A circle shrinks to fit what is left. */
    double inset_left, inset_top, inset_right, inset_bottom;
    double first_fall;            /* The `fall` that a classic body was made with. */
    double spin;                  /* Radians a second, clockwise. */
    double damping, spin_damping; /* Each motion shrinks by a factor of e in 1 / this seconds. */
    FigureLink target;            /* What it is steered toward, at `target_speed`. */
    double target_speed;
    struct FlowField *field; /* What it is steered along, in place of a `target`. */
    /* Derived: the convex pieces of the figure's points, and those points. See physics/collision/outline.h.
     */
    Blob *outline, *outlined_points;
    /* The cosine and the sine of an angle other than 0: the rotation that the last step left. */
    double known_angle;
    Vector known_turn;
} BodyTuning;

typedef struct Body {
    Object object;
    double vx, vy; /* Pixels per second. */
    double gravity_scale;
    double bounce;
    double fall;
    BodyTuning *tuning;   /* Never NULL for a part, or with any flag. */
    uint32_t layer, mask; /* Two bodies collide when each one's layer has a bit in the other's mask. */
    uint8_t kind;
    bool sensor;        /* Reports overlaps without blocking. */
    bool one_way;       /* Solid only from above. */
    bool ghost;         /* Collides with nothing, not even the floor. */
    uint8_t sides;      /* BodySide bits, as of the last step. */
    bool fall_reset;    /* A landing in the last step set `fall` back to the scene's gravity. */
    uint8_t heap_steps; /* For how many steps on end it has been in a heap, up to 255. */
    uint8_t flags;      /* BodyFlag bits. */
    /* Derived. */
    Figure *holder; /* Read it with body_figure. */
} Body;

extern const ObjectClass body_class, body_tuning_class;
extern const BodyTuning default_body_tuning;

static inline const BodyTuning *body_tuning(const Body *body) {
    return body->tuning ? body->tuning : &default_body_tuning;
}

/* The tuning to write to, or NULL when out of memory. */
BodyTuning *body_own_tuning(Body *body);

/* Marks a figure's body, if any, as held by it. */
static inline void figure_claim_body(Figure *figure) {
    if (figure->body) figure->body->holder = figure;
}

/* The figure that holds it, or NULL. */
Figure *body_figure(const Body *body);

/* The figure whose body moves this one's: itself or, for a part, an ancestor. NULL if a part has none. */
Figure *body_root(const Figure *figure);

/* Whether it stands on something: Rigido's `colision`. */
static inline bool body_is_standing(const Body *body) {
    return body->sides & SIDE_BELOW;
}

/* Whether it stands on something, or bounced off something below in the last step. */
static inline bool body_touched_down(const Body *body) {
    return body->sides & (SIDE_BELOW | SIDE_STRUCK);
}
