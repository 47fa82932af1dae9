/* A scene with its physics and sound. A turn delivers input and then, unless the game is stopped or paused,
 * runs one fixed step. Play, tests and replays all advance by simulation_turn. */
#pragma once

#include "audio/audio.h"
#include "physics/physics.h"
#include "scene/snapshot.h"

/* The moments of a turn at which scripts run, in order. */
typedef enum StepPhase {
    PHASE_INPUT,    /* Every turn, also while the animation is stopped or paused. */
    PHASE_STOPPED,  /* In place of all that follows, while the animation is stopped. */
    PHASE_PAUSED,   /* In place of all that follows, while the game is paused. */
    PHASE_UPDATE,   /* The scene's clock has moved on. */
    PHASE_TIMERS,   /* Then the physics runs. */
    PHASE_CONTACTS, /* Then sprites, particles and the camera advance. */
    PHASE_END,
    PHASE_COUNT,
} StepPhase;

/* It may change anything, and may leave by longjmp: a turn holds nothing across the call. */
typedef void PhaseListener(void *context, StepPhase phase);

typedef struct Simulation {
    Scene scene;
    World *world;
    Audio audio;      /* Muted at first. */
    Snapshot *backup; /* The scene as the animation last started; NULL before that. */
    double backup_time;
    uint64_t turns;
    uint64_t stops; /* Lets a turn see that a listener stopped the animation. */
    bool animating;
    bool separated; /* Initial overlaps have been resolved. */
    bool timed;     /* Whether `physics_seconds` is added to. */
    double physics_seconds;
} Simulation;

/* It lives in the store's heap. */
Simulation *simulation_create(Store *store);
void simulation_destroy(Simulation *simulation);

/* Starts the animation, and returns false if it was running. */
bool simulation_start(Simulation *simulation);

/* Stops it and restores the scene, and returns false if it was not running. */
bool simulation_stop(Simulation *simulation);

/* Delivers input, then runs a step if the animation is running or the turn is `forced`. */
void simulation_turn(Simulation *simulation, bool forced, PhaseListener *listener, void *context);
