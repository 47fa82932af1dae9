/* A sound file as stereo frames at one rate, decoded and mixed down as they are asked for. Sounds and music
 * both come this way. Errors give the cause alone. */
#pragma once

#include "audio/frame.h"
#include "audio/timing.h"
#include "base/bytes.h"
#include "base/error.h"

typedef struct Stream Stream;

/* For stream_open(): the rate that the file starts with. */
enum { OWN_RATE = 0 };

/* Refuses what sound_file_open() does, and a file with no sound. The bytes must outlive the stream. */
Stream *stream_open(ByteSpan file, unsigned rate, Error *error);

/* Takes NULL. */
void stream_close(Stream *stream);

/* Goes to where it would be after playing for that long. With `loops` it then never ends: it repeats the part
 * that the file's tags mark, or else the whole. The resampler runs on across the seam. */
void stream_seek(Stream *stream, double seconds, bool loops);

/* Gives fewer than `count` only at the end, or where the file cannot be decoded any further. */
size_t stream_read(Stream *stream, Frame *frames, size_t count);

/* Whether it has ended for the second reason. */
bool stream_failed(const Stream *stream);

/* At the file's own rate. The length is what the file declares, which may be wrong, or 0. */
Timing stream_timing(const Stream *stream);
