/* The saved state of a scene's figures and of all they refer to, restorable in place. A record holds only
 * the words that differ from its class's defaults, so a plain figure costs about 45 bytes. A snapshot
 * retains every object that it saved. */
#pragma once

#include "scene/scene.h"

typedef struct Snapshot Snapshot;

/* Saves the figures, their order and the camera, and then the `extra` objects. Leading records that equal
 * those of `similar`, which may be NULL, are shared instead of copied. */
Snapshot *snapshot_take(Scene *scene, Object *const *extra, size_t extra_count, Snapshot *similar);

/* Saves just the objects that restoring `other` would overwrite. */
Snapshot *snapshot_take_overwritten(const Snapshot *other);

/* A snapshot is counted too, from 1. Releasing accepts NULL. */
Snapshot *snapshot_retain(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* Puts every saved object back as it was, and makes the saved figures the scene's. */
void snapshot_restore(const Snapshot *snapshot, Scene *scene);

/* Restores state alone, for a dry run that will be undone: no `restored` hook runs. `figures`, unless
 * NULL, is an empty list that receives the saved figures. */
void snapshot_visit(const Snapshot *snapshot, FigureList *figures);

/* Zeroed, it is at the first record. */
typedef struct SnapshotReader {
    size_t position;
    const Object *previous;
} SnapshotReader;

/* The next saved object, starting with the scene's figures; or NULL. */
Object *snapshot_next(const Snapshot *snapshot, SnapshotReader *reader);
