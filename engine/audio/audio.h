/* What one game plays. A muted Audio keeps track of everything and sounds nothing; at most one in a process
 * is not muted. Nothing flows back from the mixer, so the device cannot change a simulation. */
#pragma once

#include "audio/mixer.h"
#include "platform/speaker.h"
#include "scene/scene.h"

enum { AUDIO_LOG_LIMIT = 8192 };

typedef struct Played {
    char *path; /* Its own copy, so that the log holds no asset. */
    Tone tone;
    bool loops, is_music;
} Played;

/* A sound whose voice lasts while the script or a figure's trigger keeps it on, and tracks its fields. */
typedef struct HeldSound {
    Sound *sound; /* Counted. */
    Cue cue;      /* As last given to the mixer. It does not hold its clip. */
    bool by_script, by_figure;
} HeldSound;

typedef ARRAY(uint64_t) Serials;

typedef struct Audio {
    Store *store;
    bool muted;
    bool awaits_turn; /* So that the music does not run ahead while the game loads or is held. */
    double volume;
    double clock;         /* Seconds that the turns have stood for, from 1. */
    ARRAY(Bus) buses;     /* Those that have been set. */
    Music music;          /* Both hold their track. */
    Music opening_music;  /* What the script's top level asked for. */
    double music_seconds; /* That it has played for, by the turns. Below 0 while the last fades out. */
    ARRAY(HeldSound) held;
    Serials standing,
        was_standing;  /* The figures with a landing sound that stand, in this step and the last. */
    ARRAY(Played) log; /* What started, oldest first. At the limit the older half goes. */
} Audio;

void audio_init(Audio *audio, Store *store, bool muted);

/* Stops everything. */
void audio_free(Audio *audio);

/* Unmuting starts the loops that should be playing from their beginnings, and the music from its position. */
void audio_set_muted(Audio *audio, bool muted);

/* A restored checkpoint brings back its own `muted`, and the mixer knows nothing of its loops. This takes the
 * Audio as silent, and then unmutes it unless `muted`. */
void audio_after_restore(Audio *audio, bool muted);

/* When the animation starts, after each step's physics, and when it stops. */
void audio_start(Audio *audio, Scene *scene);
void audio_after_step(Audio *audio, Scene *scene);
void audio_stop_all(Audio *audio);

/* For hot reload. Call the first when a script's top level has run, also on the staging Audio, and the
 * second on merging: the music changes only if the edit changed what the top level asks for. */
void audio_end_top_level(Audio *audio);
void audio_merge(Audio *live, const Audio *staged);

/* A sound that loops has one voice, and takes its tone from its fields; any other overlaps itself, and
 * plays to its end whatever becomes of `sound`, unless it is dropped for coming within its interval. */
void audio_play(Audio *audio, Sound *sound, Tone tone);

/* Plays it once, even if it is one that loops, and whether or not its bus is paused. */
void audio_play_through_pause(Audio *audio, Sound *sound, Tone tone);

void audio_stop(Audio *audio, Sound *sound);

/* Makes a playing loop follow its sound's fields now, instead of after the next step. */
void audio_refresh(Audio *audio, const Sound *sound);

/* The track that is playing goes on, unless it has ended or now loops otherwise. */
void audio_set_music(Audio *audio, Music music);

/* The music waits where it is until the next audio_pass_time. */
void audio_await_turn(Audio *audio);

/* The music's position follows the time that the turns stand for, and not the device. It is 0 without music.
 */
void audio_pass_time(Audio *audio, double seconds);
double audio_music_position(const Audio *audio);
void audio_seek_music(Audio *audio, double seconds);

/* Call it whenever a script reads the position. Music that nothing follows plays on through a stall, and this
 * brings it back. */
void audio_keep_music_in_step(const Audio *audio);

/* Stops the music and fails, if track_check() does. */
bool audio_check_music(Audio *audio, Error *error);

void audio_set_volume(Audio *audio, double volume);
void audio_set_bus(Audio *audio, Bus bus);

void audio_clear_log(Audio *audio);
