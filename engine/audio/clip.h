/* Sound files as cached assets, decoded whole. */
#pragma once

#include "assets/cache.h"
#include "audio/voice.h"

extern const AssetKind clip_kind;

/* NULL on failure, with an error that names the file. */
Clip *clip_get(const char *path, Error *error);
