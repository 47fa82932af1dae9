/* A sound file and how to play it. */
#pragma once

#include "scene/blob.h"

/* What makes a figure's sound play. */
typedef enum SoundTrigger {
    TRIGGER_NONE,     /* Only the script. */
    TRIGGER_RUNNING,  /* While the animation runs. */
    TRIGGER_LANDING,  /* Once each time the figure's body lands or bounces. */
    TRIGGER_AIRBORNE, /* While it does not stand. */
} SoundTrigger;

typedef enum SoundLooping { LOOP_BY_TRIGGER, LOOP_NEVER, LOOP_ALWAYS } SoundLooping;

typedef struct Tone {
    double volume; /* 1 is as recorded. */
    double pan;    /* From -1, left, to 1. */
    double pitch;  /* 2 is twice as fast and an octave higher. */
} Tone;

/* A group of sounds that are turned down or paused together. */
typedef struct Bus {
    uint64_t id; /* See bus_id(). */
    double volume;
    bool paused;
} Bus;

#define EFFECTS_BUS_NAME "efectos"
#define MUSIC_BUS_NAME "musica"

enum { EFFECTS_BUS, MUSIC_BUS };

typedef struct Sound {
    Object object;
    struct Clip *clip; /* A held asset. */
    Blob *bus;         /* Its name. NULL for the effects'. */
    Tone tone;
    double interval; /* The least seconds between two plays. */
    uint8_t trigger; /* Write it through sound_set_trigger(). */
    uint8_t looping;
    /* Derived, and kept by audio/audio.c. */
    uint64_t serial;
    size_t held_index;
    double played_at; /* By the Audio's clock; 0 for never. */
} Sound;

extern const ObjectClass sound_class;

/* One of the two above, or a hash of the name. */
uint64_t bus_id(const char *name);

static inline uint64_t sound_bus(const Sound *sound) {
    return sound->bus ? bus_id(sound->bus->bytes) : EFFECTS_BUS;
}

void sound_set_trigger(Sound *sound, SoundTrigger trigger);

/* False when no sound of the store can have a trigger, so that a step need not look through the figures. */
bool sound_triggers_possible(Store *store);

static inline bool sound_loops(const Sound *sound) {
    if (sound->looping != LOOP_BY_TRIGGER) return sound->looping == LOOP_ALWAYS;
    return sound->trigger == TRIGGER_RUNNING || sound->trigger == TRIGGER_AIRBORNE;
}
