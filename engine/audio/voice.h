/* One play of a clip. */
#pragma once

#include "audio/resampler.h"
#include "audio/timing.h"
#include "scene/sound.h"

/* The most frames that are mixed at a time. A change of volume takes one block, so that it does not click. */
enum { BLOCK_FRAMES = 256 };

/* A whole decoded sound, of at least one frame, at its file's rate. */
typedef struct Clip {
    Frame *frames;
    Timing timing;
    bool is_mono; /* The two sides are the same. */
} Clip;

typedef struct Cue {
    const Clip *clip;
    Tone tone;
    uint64_t source; /* Voices are stopped and adjusted by this. Unique only within a game. */
    bool loops;
    bool adjustable;    /* Follows mixer_adjust(). */
    bool ignores_pause; /* Of its bus. */
    Bus bus;
} Cue;

typedef struct Voice {
    Cue cue;
    Position position; /* In a loop it runs on past the end, into what would be the next rounds. */
    Stereo gain;
    bool stopping;
} Voice;

Voice voice_start(Cue cue);

/* Goes on from where it is. */
void voice_adjust(Voice *voice, Cue cue);

/* Adds the next frames to the block. False once it has ended. */
bool voice_add(Voice *voice, Stereo *block, size_t count);
