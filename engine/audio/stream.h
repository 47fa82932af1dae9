/* A sound file as frames of the mix, decoded, mixed down and resampled as they are asked for. Sounds and
 * music both come this way. Errors give the cause alone. */
#pragma once

#include "audio/frame.h"
#include "base/bytes.h"
#include "base/error.h"

typedef struct Stream Stream;

/* Refuses what sound_file_open() does, and a file with no sound. The bytes must outlive the stream. */
Stream *stream_open(ByteSpan file, Error *error);

/* Takes NULL. */
void stream_close(Stream *stream);

/* Goes back to the start. With `loops` it then never ends: it repeats the part that the file's tags mark, or
 * else the whole. The resampler runs on across the seam. */
void stream_restart(Stream *stream, bool loops);

/* Gives fewer than `count` only at the end, or where the file cannot be decoded any further. */
size_t stream_read(Stream *stream, Frame *frames, size_t count);

/* Whether it has ended for the second reason. */
bool stream_failed(const Stream *stream);

/* What the file declares, which may be wrong, or 0. */
double stream_seconds(const Stream *stream);
