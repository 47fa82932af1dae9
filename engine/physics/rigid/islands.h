/* An island is a set of dynamic bodies that contacts and joints connect. Those that have a seed are solved,
 * in groups that need the same passes. What an island needs depends on itself alone. */
#pragma once

#include "physics/rigid/contacts.h"
#include "physics/rigid/joints.h"

typedef struct RigidIsland {
    float least_inverse_mass, most_inverse_mass;
    uint32_t contacts, joints;
    uint8_t group;
    bool has_group, has_seed, has_rebound;
    bool is_lone_ball; /* It has left its heap, and so goes back to the arcade solver. */
    bool is_grounded;  /* Something immovable holds it up. */
    bool is_driven;    /* By something immovable that moves. */
    /* For dormancy.h. */
    bool is_restless;
    uint32_t number;
} RigidIsland;

typedef struct Islands {
    RigidBodies *bodies;
    ARRAY(uint32_t) island_of; /* By id: the least id in its island. */
    ARRAY(RigidIsland) list;   /* By that id. */
    unsigned groups;           /* A bit for each that has an island. */
    bool has_others;           /* Some body that is solved is no seed. */
} Islands;

enum { GROUP_LIMIT = 8 };

static inline bool group_has_rebounds(uint8_t group) {
    return group & 1;
}

static inline int group_substeps(uint8_t group) {
    return 4 << group / 2;
}

/* Sets the bodies' `is_solved`, `is_held` and `group`, and drops the contacts of those that are not solved.
 */
void islands_build(Islands *islands, ContactFinder *finder, const Joints *joints);

static inline RigidIsland *island_at(const Islands *islands, uint32_t id) {
    return &islands->list.items[islands->island_of.items[id]];
}
