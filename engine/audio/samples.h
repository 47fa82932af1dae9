/* Whole WAV, FLAC and OGG files as frames of the mix. libsndfile reads them, since SDL2_mixer refuses some
 * kinds of each, loses the end of others, and trusts a FLAC file's header enough to crash. */
#pragma once

#include "audio/mixer.h"
#include "platform/filesystem.h"

enum { CLIP_MINUTES_LIMIT = 20 };

/* Release the frames with SDL_free(). Errors give the cause alone. */
bool samples_decode(const FileData *data, Clip *clip, Error *error);

/* Fails for a length that is not above 0, or is over the limit. */
bool samples_check_length(double seconds, Error *error);
