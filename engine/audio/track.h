/* Music's files as cached assets. */
#pragma once

#include "audio/music_player.h"

/* Reading and checking more than this would take a noticeable part of a frame. */
enum { LARGE_TRACK_BYTES = 2 << 20 };

/* NULL on failure, with an error that names the file. Unless it `waits`, a large file is read on another
 * thread where there are threads, and starts to sound when that is done. If that one is bad, it is named on
 * stderr and is a track of no length. */
Track *track_get(const char *path, bool waits, Error *error);

/* Where it has got to after playing for that long, and whether that is its end. They depend on the file
 * alone.
 */
double track_position(const Track *track, double seconds, bool loops);
bool track_has_ended(const Track *track, double seconds);
