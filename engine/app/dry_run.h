/* A dry run, as hot reload needs it, puts the scene back to a saved SceneSnapshot, lets code run
 * on it in a muted staging simulation, and then undoes all that. The live simulation is left exactly as it
 * was, contacts, sleep, sounds and particles included. */
#pragma once

#include "app/simulation.h"

/* A snapshot of the scene, with the simulation's own counters. */
typedef struct SceneSnapshot {
    Snapshot *objects; /* Counted. */
    double time;
    uint64_t turns, generated_ids;
    bool animating;
    Music opening_music;
    HeldAssets *assets; /* Where that music's track is held. May be NULL if it has none. */
} SceneSnapshot;

/* The present, with `extra` objects beside those of the scene. */
SceneSnapshot scene_snapshot_take(Simulation *simulation, Object *const *extra, size_t extra_count);

/* Puts the scene and its time back for good. Contacts are forgotten, and the loop stays as it is. */
void scene_snapshot_restore(Simulation *simulation, const SceneSnapshot *saved);

/* Leaves it zeroed. */
void scene_snapshot_release(SceneSnapshot *saved);

typedef struct DryRun {
    Simulation *live, *staging;
    Snapshot *present; /* The live state of the objects that the snapshot overwrote. */
} DryRun;

/* The staging simulation shares the live one's objects, so only those that the snapshot saved may be changed.
 */
DryRun dry_run_begin(Simulation *live, const SceneSnapshot *saved);
void dry_run_end(const DryRun *dry_run);
