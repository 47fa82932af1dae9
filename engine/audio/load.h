/* Sound files as cached assets. Both return NULL on failure, with an error that names the file. */
#pragma once

#include "audio/mixer.h"
#include "base/error.h"

Clip *clip_get(const char *path, Error *error);
Track *track_get(const char *path, Error *error);
