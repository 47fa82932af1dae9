/* The process's mix of voices and music, with pitch, changes of volume that do not click, and a limiter for
 * when many sounds meet. */
#pragma once

#include "audio/stream.h"
#include "scene/sound.h"

enum { VOICE_LIMIT = 1024 };

/* A whole decoded sound, of at least one frame. */
typedef struct Clip {
    Frame *frames;
    size_t count;
} Clip;

/* A sound that is decoded as it plays. */
typedef struct Track {
    Stream *stream;
    char *bytes; /* What the stream reads. */
    size_t size;
} Track;

typedef struct Music {
    const Track *track; /* NULL for silence. */
    double volume;
    double fade; /* Seconds that the change to this music takes: out of the last track, and into this. */
    bool loops;
} Music;

typedef struct Cue {
    const Clip *clip;
    Tone tone;
    uint64_t source; /* Voices are stopped and adjusted by this. Unique only within a game. */
    bool loops;
    bool adjustable; /* Follows mixer_adjust(). */
} Cue;

/* Starts a voice. At the limit it takes the place of the oldest that does not loop. */
void mixer_play(Cue cue);

/* Gives the source's adjustable voices the rest of the cue, from where they are. */
void mixer_adjust(Cue cue);

void mixer_stop(uint64_t source, bool only_adjustable);
void mixer_stop_all(void);

/* A track that is playing goes on from where it is. */
void mixer_set_music(Music music);
void mixer_set_volume(double volume);

/* Whether it is sounding, fading out or about to start. */
bool mixer_uses_clip(const Clip *clip);
bool mixer_uses_track(const Track *track);

/* These exchange contents with `other` while nothing reads them. Voices of a clip go on; a track starts
 * again. Exchanging with an empty one ends both. */
void mixer_exchange_clip(Clip *clip, Clip *other);
void mixer_exchange_track(Track *track, Track *other);

/* Writes the next frames of the final mix. The device calls it, on any thread. */
void mixer_fill(Frame *frames, size_t count);
