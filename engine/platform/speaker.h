/* The process's sound device. It is opened when the first sound file is loaded. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* Writes the next `frames` of sound, each a left and a right sample. It may be called on any thread. */
typedef void SpeakerSource(int16_t *samples, size_t frames);

/* From now on sound files are decoded and checked as usual, but no device is opened, and no source is asked.
 */
void speaker_go_headless(void);

/* Does nothing if it is open. Without a device it warns once on stderr and succeeds, with the output going
 * nowhere. */
bool speaker_open(int rate, SpeakerSource *source, Error *error);

/* Call it now and then during long work on the main thread. Where the source is asked only between frames,
 * this asks it if the sound is about to run out. */
void speaker_keep_up(void);

/* Call it after cache_free(). Does nothing if it is not open. */
void speaker_close(void);
