/* The contact solver's narrow phase. It makes a contact wherever two pieces touch, or would within the step
 * (a speculative contact), and starts it from the forces that it had in the last one. */
#pragma once

#include "physics/collision/contact_log.h"
#include "physics/rigid/constraint.h"
#include "physics/rigid/rigid_body.h"

typedef struct RigidContact {
    ContactConstraint constraint;
    uint32_t a, b; /* The ids of the bodies whose pieces meet. `a` is dynamic. */
    Pair roots;
    uint32_t proxy_a, proxy_b; /* With `pieces`, what it is known by in the next step. */
    uint32_t pieces;
    uint32_t next;              /* Of the former contacts in its bucket, counted from 1. */
    uint8_t side, record_flags; /* As it was logged. */
} RigidContact;

typedef ARRAY(RigidContact) RigidContacts;

typedef struct ContactFinder {
    RigidBodies *bodies;
    RigidContacts contacts; /* Output. */
    size_t first_fixed;     /* From here on, b is immovable. */
    /* Input: ordered pairs of ids, of two dynamic bodies and of one with an immovable one. */
    Pairs moving_pairs, fixed_pairs;
    RigidContacts former;
    ARRAY(uint32_t) first_former; /* The buckets of a hash table, counted from 1. */
    /* Scratch. */
    ARRAY(Convex) shapes;        /* By id. */
    ARRAY(uint32_t) task_counts; /* How many contacts each task has made. */
    ARRAY(Piece) pieces;
    ARRAY(uint32_t) first_fixed_pair, next_fixed_pair; /* By id and by pair, counted from 1. */
} ContactFinder;

/* Makes the present contacts the former ones, and empties the input. */
void contacts_begin_step(ContactFinder *finder);

/* Follows a rebuild of the proxies, and drops the contacts of those that have gone. */
void contacts_renumber(RigidContacts *contacts, const Proxies *proxies);

/* Whether an ordered pair would get a contact. Call it before contacts_find. */
bool contacts_would_touch(ContactFinder *finder, Pair pair);

void contacts_find(ContactFinder *finder);

/* Whether the same two pieces met from the opposite side in the last step. */
bool contacts_has_flipped(const ContactFinder *finder, const RigidContact *contact);

static inline Vector normal_of(const RigidContact *contact) {
    return (Vector){contact->constraint.normal_x, contact->constraint.normal_y};
}

/* At the start of the step. */
static inline float first_gap_of(const RigidContact *contact) {
    const ContactPoint *points = contact->constraint.points;
    return points[0].gap < points[1].gap ? points[0].gap : points[1].gap;
}
