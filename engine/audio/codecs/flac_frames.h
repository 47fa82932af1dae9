/* Checks a FLAC file's frames by their numbers and checksums, which is many times quicker than decoding. */
#pragma once

#include "base/bytes.h"

typedef struct FlacRun {
    uint64_t length;     /* In frames of sound, the last FLAC frame's included. */
    size_t last;         /* Where that one starts. */
    bool more_after_gap; /* What looks like a later frame follows, out of the run's reach. */
} FlacRun;

/* Follows the frames from `first` for as long as each is whole and the next comes after it. Nothing marks the
 * end of the last one, so that is left unchecked. The length is 0 if there is no frame at `first`. */
FlacRun flac_frames_follow(ByteSpan file, size_t first);
