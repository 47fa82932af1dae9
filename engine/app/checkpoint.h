/* A copy of a whole game, which can be put back in place any number of times. Everything returns to its old
 * address, so pointers into the game that were valid when the copy was taken are valid again.
 *
 * Four things lie outside the copy:
 *
 * Assets. A checkpoint pins the game's in the cache, which may still free their contents; restoring then
 * loads them again. One that was reloaded meanwhile stays as it is now.
 *
 * Open files. The caller sees to it that the restored game does not use those that it had.
 *
 * Sound. Taking a checkpoint needs nothing. Around a restore, silence the voices of the game as it is, and
 * start the restored one's loops from their beginnings, and its music from its position:
 *
 *     bool muted = game->live->audio.muted;
 *     audio_set_muted(&game->live->audio, true);
 *     checkpoint_restore(checkpoint);
 *     audio_after_restore(&game->live->audio, muted);
 *
 * What others remember of the game, such as a renderer's last poses. Serials, revisions and the count of
 * edits go back too and will be used again, so they cannot show that such a cache is stale: the caller drops
 * it. */
#pragma once

#include "scene/object.h"

typedef struct Checkpoint Checkpoint;

/* `root` is the struct that contains the store, and is copied too. NULL when out of memory. It stops at
 * the deadline, which is a time of clock_now(), and is then not whole: see base/heap_copy.h. */
Checkpoint *checkpoint_take(Store *store, void *root, size_t root_size, double deadline);

bool checkpoint_is_whole(const Checkpoint *checkpoint);

/* Keeps its assets loaded until it is freed. False if one does not load. */
bool checkpoint_hold_assets(Checkpoint *checkpoint);

/* It must be whole, and the root must still exist, though its store may have been freed. False, with the game
 * as it was, if an asset does not load. */
bool checkpoint_restore(const Checkpoint *checkpoint);

/* Accepts NULL. It may come after the end of the game, but not after cache_free(). */
void checkpoint_free(Checkpoint *checkpoint);
