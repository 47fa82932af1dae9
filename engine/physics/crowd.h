/* Soft bodies ease apart. At the end of a step, each one that overlaps others gets a push away from them, and
 * a pace: the share of its own velocity that it may use, which falls as it presses into those ahead in its
 * queue. So no pressure builds up, and a crowd of any size keeps its density. Both act in the next step, and
 * leave `vx` and `vy` as the script set them. Every soft body counts as a circle here. */
#pragma once

#include "physics/collision/broad_phase.h"

/* Zeroed, it has no effect. */
typedef struct Easing {
    float push_x, push_y;
    float slowing; /* 1 less the pace. */
} Easing;

typedef struct SoftBody {
    uint32_t proxy;
    Vector own, eased; /* Velocities. */
} SoftBody;

typedef struct Disc {
    Vector centre;
    float radius, mass, heading_x, heading_y;
} Disc;

/* Zeroed, it is ready. */
typedef struct Crowd {
    ARRAY(Easing) easings; /* By proxy, or empty. */
    ARRAY(SoftBody) bodies;
    ARRAY(Disc) discs; /* Scratch, by proxy. */
} Crowd;

static inline bool is_soft(const Body *body) {
    return body->flags & BODY_SOFT && body->kind == BODY_DYNAMIC && !body->sensor;
}

/* Lists a soft body, and gives it its eased velocity for this step. One with weight eases only sideways. */
static inline void crowd_enter(Crowd *crowd, const SolverSet *set, uint32_t proxy, Body *body) {
    Easing easing = crowd->easings.count ? crowd->easings.items[proxy] : (Easing){0, 0, 0};
    Vector own = {body->vx, body->vy};
    body->vx += easing.push_x - own.x * easing.slowing;
    if (set->gravity * body->gravity_scale == 0) body->vy += easing.push_y - own.y * easing.slowing;
    *array_push(&crowd->bodies) = (SoftBody){proxy, own, {body->vx, body->vy}};
}

/* Once all have entered: tells the solver set which are soft. */
void crowd_mark(const Crowd *crowd, SolverSet *set);

/* At the end of the step: gives back their own velocities, as far as solids have left them, and finds the
 * easings. */
void crowd_finish_step(Crowd *crowd, const BroadPhase *broad);
