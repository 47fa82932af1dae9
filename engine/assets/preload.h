/* Brings files into the cache ahead of need, one at a time: on another thread, or where there is none, a
 * piece at each call. It holds nothing of a game's, so any game may ask about any file. */
#pragma once

#include "assets/cache.h"

/* Works on the file, whose kind has a decoder, no later than about `deadline` by clock_now. Returns the share
 * that is done. At 1, cache_get has nothing left to decode, unless the file is bad. */
double preload_advance(const AssetKind *kind, const char *path, double deadline);

/* Ends the work that is under way. Call it before cache_free. */
void preload_finish(void);
