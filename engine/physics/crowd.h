/* Soft bodies ease apart. At the end of a step, each one that overlaps others gets a push away from them, and
 * a pace: the share of its own velocity that it may use, which falls as it presses into those ahead in its
 * queue. So no pressure builds up, and a crowd of any size keeps its density. Both act in the next step, and
 * leave `vx` and `vy` as the script set them. Every soft body counts as a circle here. */
#pragma once

#include "physics/collision/disc_grid.h"
#include "physics/collision/solver_set.h"

/* Zeroed, it has no effect. */
typedef struct Easing {
    float push_x, push_y;
    float slowing; /* 1 less the pace. */
} Easing;

typedef struct SoftBody {
    Body *body;
    uint32_t proxy;
    Vector own, eased; /* Velocities. */
} SoftBody;

/* Zeroed, it is ready. */
typedef struct Crowd {
    ARRAY(Easing) easings; /* By proxy, or empty. */
    ARRAY(SoftBody) bodies;
    /* Scratch, in the order of those. */
    ARRAY(Disc) discs;
    ARRAY(Easing) sums;
    DiscGrid grid;
} Crowd;

void crowd_begin_step(Crowd *crowd, Storage *storage);

/* Lists a soft body, and gives it its eased velocity for this step. One with weight eases only sideways. */
static inline void crowd_enter(Crowd *crowd, const SolverSet *set, uint32_t proxy, Body *body) {
    Easing easing = crowd->easings.count ? crowd->easings.items[proxy] : (Easing){0, 0, 0};
    Vector own = {body->vx, body->vy}, eased = own;
    eased.x += easing.push_x - own.x * easing.slowing;
    if (set->gravity * body->gravity_scale == 0) eased.y += easing.push_y - own.y * easing.slowing;
    body->vx = eased.x, body->vy = eased.y;
    *array_push(&crowd->bodies) = (SoftBody){body, proxy, own, eased};
    Disc *disc = array_push(&crowd->discs);
    disc->mass = (float)body->tuning->mass;
    disc->layer = body->ghost ? 0 : body->layer, disc->mask = body->mask;
}

static inline void disc_set_bounds(Disc *disc, Box box) {
    Vector half = box_half(box);
    disc->centre = box_centre(box);
    disc->radius = (float)greater((half.x + half.y) / 2, THINNEST / 2);
}

/* The bounds with which the last to enter ends the step, unless it joins the solver set. */
static inline void crowd_place_last(Crowd *crowd, Box box) {
    disc_set_bounds(&crowd->discs.items[crowd->discs.count - 1], box);
}

/* At the end of the step: gives back their own velocities, as far as solids have left them, and finds the
 * easings. */
void crowd_finish_step(Crowd *crowd, const SolverSet *set);
