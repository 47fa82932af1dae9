/* Islands sleep. One that has been still for half a second is frozen, and keeps a signature: a hash of its
 * bodies, its joints, the immovable solids that it touches, and the rules. Each step works that out again, so
 * the island wakes on any change to them, with no list of causes to keep complete. It also wakes when a body
 * that is awake is about to touch it. */
#pragma once

#include "physics/collision/broad_phase.h"
#include "physics/rigid/islands.h"

/* What lasts of a body from one step to the next. */
typedef struct Rest {
    uint32_t island; /* The sleeping one that it is in, counted from 1. */
    float seconds;   /* For which it has been still. */
    bool is_guest;
} Rest;

typedef struct SleepingIsland {
    uint64_t signature, sum;
    bool is_asleep; /* Or else its number is free. */
} SleepingIsland;

typedef struct Dormancy {
    RigidBodies *bodies;
    ARRAY(Rest) rests; /* By proxy, or empty. */
    ARRAY(SleepingIsland) islands;
    size_t sleeping_count;
    RigidContacts contacts; /* Those of the sleeping islands. */
    /* Scratch. */
    ARRAY(uint64_t) hashes; /* By id, of immovable bodies; 0 until one is needed. */
} Dormancy;

/* Wakes everything. */
void dormancy_reset(Dormancy *dormancy);

/* Follows a rebuild of the proxies. */
void dormancy_renumber(Dormancy *dormancy);

/* Before the contacts are found: wakes the islands that must, and sets `is_asleep` for the bodies of the
 * rest. */
void dormancy_wake(Dormancy *dormancy, ContactFinder *finder, const Joints *joints, const Pairs *pairs);

/* Once every solver has run: puts to sleep the islands that have been still for long enough. */
void dormancy_settle(Dormancy *dormancy, Islands *islands, ContactFinder *finder, const Joints *joints);
