/* Chooses the pairs that the contact solver looks at. Most upright bodies never need it, and the arcade
 * solver is exact for them. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/contacts.h"

/* Marks as in a heap each ball that presses at a slant on another upright body, without bouncing. Returns
 * whether any body of the solver set is in one. */
bool selection_find_heaps(BroadPhase *broad);

/* Dynamic bodies that the broad phase's pairs connect. */
typedef struct Cluster {
    uint32_t bodies;
    bool has_seed;
    bool is_lasting; /* A seed is not just a heap of the last few steps. */
    bool is_violent; /* Two of them close in by more than half the size of one in this step. */
} Cluster;

/* Scratch. Zeroed, it is ready. */
typedef struct Clusters {
    ARRAY(uint32_t) parents; /* By id. */
    ARRAY(Cluster) list;
} Clusters;

/* Sets `is_near` for the upright bodies. A small cluster of upright bodies that crash into each other is no
 * heap yet: it is left to the arcade solver, which takes its impacts one by one. */
void selection_spread(Clusters *clusters, RigidBodies *bodies, BroadPhase *broad);

/* Whether an ordered pair are solid to each other, and one of them is near a seed. */
bool selection_concerns(const RigidBodies *bodies, Pair pair);

/* Gives the finder the pairs that concern it and are awake. */
void selection_list_pairs(ContactFinder *finder, BroadPhase *broad);
