/* The process's mix of voices and music, with pitch, changes of volume that do not click, and a limiter for
 * when many sounds meet. */
#pragma once

#include "audio/music_player.h"
#include "audio/voice.h"

enum { VOICE_LIMIT = 1024 };

/* Gives the mix to the speaker, as platform/speaker.h opens it. */
bool mixer_open(Error *error);

/* Starts a voice. At the limit it takes the place of the oldest that does not loop. */
void mixer_play(Cue cue);

/* Gives the source's adjustable voices the rest of the cue, from where they are. */
void mixer_adjust(Cue cue);

void mixer_stop(uint64_t source, bool only_adjustable);
void mixer_stop_all(void);

/* As in music_player.h. */
void mixer_start_music(Music music, double seconds);
void mixer_adjust_music(Music music);
void mixer_seek_music(double seconds);
void mixer_keep_music_to(double seconds);

/* Applies to the voices that are on it, and to the music if it is the music's. */
void mixer_set_bus(Bus bus);
void mixer_set_volume(double volume);

/* Whether it is sounding, fading out or about to start. */
bool mixer_uses_clip(const Clip *clip);
bool mixer_uses_track(const Track *track);

/* These exchange contents while nothing reads them, on any thread. What is playing goes on from the same
 * place, or ends if it is left empty. */
void mixer_exchange_clip(Clip *clip, Clip *other);
Stream *mixer_exchange_stream(Track *track, Stream *stream);

/* Writes the next frames of the final mix. The device calls it, on any thread. */
void mixer_fill(Frame *frames, size_t count);
