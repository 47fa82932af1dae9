/* Sound files as cached assets. Both return NULL on failure, with an error that names the file. */
#pragma once

#include "assets/cache.h"
#include "audio/mixer.h"

extern const AssetKind clip_kind;

Clip *clip_get(const char *path, Error *error);
Track *track_get(const char *path, Error *error);
