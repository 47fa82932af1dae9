/* A guest is an upright body with weight, such as a platformer's hero, that touches what the contact solver
 * moves. The solver counts its mass, so it tips a seesaw and pushes a crate. Then the arcade solver moves it
 * as ever, with those bodies as moving platforms, so it walks, rides and stacks exactly. It takes from the
 * contact solver only the pushes that it gets from the side and from above. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/contacts.h"

/* A guest that was pushed: the velocity that the arcade solver moves it by, and the one that it ends with. */
typedef struct PushedGuest {
    uint32_t id;
    Vector motion, velocity; /* NAN along an axis on which it was not. */
} PushedGuest;

/* What an upright body stands on. */
typedef struct Footing {
    uint32_t support;       /* Counted from 1. */
    uint32_t first_contact; /* Of those that it is under, counted from 1. */
    Vector carry;           /* The velocity that its own is relative to. */
    bool is_pushed, bears_weight;
} Footing;

typedef struct Guests {
    RigidBodies *bodies;
    bool any;
    ARRAY(Footing) footings; /* By id; empty if there is no guest, and no platform moves. */
    ARRAY(PushedGuest) pushed;
    /* By proxy, or empty: the vertical speed, in the world, that the solver left each guest with. */
    ARRAY(float) fall_speeds;
    /* Scratch. */
    ARRAY(uint32_t) queue, next_contact;
} Guests;

/* Before the solver: sets `is_guest`, fits the guests' contacts to how they move, and makes the velocities of
 * upright bodies relative to the world. */
void guests_admit(Guests *guests, ContactFinder *finder, bool has_candidates);

static inline Vector carry_of(const Guests *guests, uint32_t id) {
    return guests->footings.count ? guests->footings.items[id].carry : (Vector){0, 0};
}

/* After it: hands the guests' pushes to the arcade solver, and has them follow the turn of what they stand
 * on. */
void guests_hand_over(Guests *guests, const ContactFinder *finder, BroadPhase *broad);

/* After the arcade solver. */
void guests_finish(Guests *guests);
