/* Music's files as cached assets. */
#pragma once

#include "audio/music_player.h"

/* Reading and checking more than this would take a noticeable part of a frame. */
enum { LARGE_TRACK_BYTES = 2 << 20 };

/* NULL on failure, with an error that names the file. Unless it `waits`, a large file is read on another
 * thread where there are threads, and starts to sound when that is done. If that one is bad, it is a track
 * of no length, which track_check() refuses. */
Track *track_get(const char *path, bool waits, Error *error);

/* It waits for a file that is still being read. */
double track_seconds(const Track *track);

/* After it has played for that long: where it has got to, whether that is its end, and whether it is still
 * taken to be good. They depend on the file alone, and never on how soon the thread has read it. */
double track_position(const Track *track, double seconds, bool loops);
bool track_has_ended(const Track *track, double seconds);
bool track_check(const Track *track, double seconds, Error *error);
