/* A copy of a whole game, which can be put back in place any number of times. Everything returns to its old
 * address, so pointers into the game that were valid when the copy was taken are valid again.
 *
 * Three things lie outside the copy:
 *
 * Assets. A checkpoint keeps those of the game loaded. One that was reloaded meanwhile stays as it is now.
 *
 * Sound. Taking a checkpoint needs nothing. Around a restore, silence the voices of the game as it is, and
 * start the restored one's loops and music, which play from their beginnings:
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

/* `root` is the struct that contains the store, and is copied too. NULL when out of memory. */
Checkpoint *checkpoint_take(Store *store, void *root, size_t root_size);

/* Cannot fail. The root must still exist, though its store may have been freed. */
void checkpoint_restore(const Checkpoint *checkpoint);

/* Accepts NULL. It may come after the end of the game, but not after cache_free(). */
void checkpoint_free(Checkpoint *checkpoint);
