/* A rehearsal is a dry run, as hot reload needs: it puts the scene back to a saved Moment, lets code run on
 * it in a muted staging simulation, and then undoes all that. The live simulation is left exactly as it was,
 * contacts, sleep, sounds and particles included. */
#pragma once

#include "app/simulation.h"

/* A snapshot of the scene, with the simulation's own counters. */
typedef struct Moment {
    Snapshot *objects; /* Counted. */
    double time;
    uint64_t turns, generated_ids;
    bool animating;
    Music opening_music;
    HeldAssets *assets; /* Where that music's track is held. May be NULL if it has none. */
} Moment;

/* The present, with `extra` objects beside those of the scene. */
Moment moment_take(Simulation *simulation, Object *const *extra, size_t extra_count);

/* Leaves it zeroed. */
void moment_release(Moment *moment);

typedef struct Rehearsal {
    Simulation *live, *staging;
    Snapshot *present; /* The live state of the objects that the moment overwrote. */
} Rehearsal;

/* The staging simulation shares the live one's objects, so only those that the moment saved may be changed.
 */
Rehearsal rehearsal_begin(Simulation *live, const Moment *moment);
void rehearsal_end(const Rehearsal *rehearsal);
