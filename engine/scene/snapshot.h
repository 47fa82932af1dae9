/* The saved state of a scene's figures and of all they refer to, restorable in place. A record holds only
 * the words that differ from its class's defaults, so a plain figure costs about 60 bytes. */
#pragma once

#include "scene/scene.h"

typedef struct Snapshot Snapshot;

/* Saves the figures, their order and the camera, and also the `extra` objects. It retains them all. */
Snapshot *snapshot_take(Scene *scene, Object *const *extra, size_t extra_count);

/* Saves the scene and also every object that restoring `other` would overwrite. */
Snapshot *snapshot_take_before(Scene *scene, const Snapshot *other);

/* Returns `snapshot`, or else frees it and shares `other` if the two are the same. `other` may be NULL. */
Snapshot *snapshot_share_if_equal(Snapshot *snapshot, Snapshot *other);

/* Accepts NULL. */
void snapshot_release(Snapshot *snapshot);

/* Puts every saved object back as it was, and makes the saved figures the scene's. */
void snapshot_restore(const Snapshot *snapshot, Scene *scene);

/* Reads the records in order, starting with the scene's figures. Zeroed, it is at the first. */
typedef struct SnapshotReader {
    size_t position;
} SnapshotReader;

/* The next saved object, or NULL. `state`, of POOL_LARGEST_BLOCK bytes, receives it as it was saved. */
Object *snapshot_read(const Snapshot *snapshot, SnapshotReader *reader, void *state);

size_t snapshot_figure_count(const Snapshot *snapshot);
