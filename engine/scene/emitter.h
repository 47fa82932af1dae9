/* Particles. They start anywhere in their figure's box and then live in the world, so a moving emitter
 * leaves a trail. The figure's transform gives their colour or image. */
#pragma once

#include "base/random.h"
#include "scene/figure.h"

enum { PARTICLE_LIMIT = 1000000 }; /* Alive at once in one emitter. */

enum { PARTICLES_AHEAD = 48 }; /* How far ahead a loop over them prefetches. */

typedef struct Particle {
    double x, y;
    float vx, vy;
    float age;      /* The part of its life that has passed, below 1. */
    float lifetime; /* In seconds. */
} Particle;

typedef struct PlacedBurst {
    Vector place;
    int64_t count;
} PlacedBurst;

typedef struct Emitter {
    Object object;
    double rate;                /* Particles a second. */
    double life, life_spread;   /* Seconds, give or take. */
    double speed, speed_spread; /* Pixels a second, give or take. */
    double angle, arc;          /* The middle and the whole width of the cone, in radians. */
    double gravity_x, gravity_y;
    double drag; /* Speed falls by a factor of e in 1 / drag seconds. */
    double size; /* A particle's width at birth. */
    double end_scale, end_opacity;
    double spin;     /* Radians a second, either way. */
    Paint end_color; /* Transparent for no change. */
    int32_t seed;    /* 0 takes one from the time and place of the first particle. */
    int32_t burst;   /* Particles to add at the next step. */
    bool active;     /* Whether `rate` applies. */
    uint8_t shape;   /* FIGURE_CIRCLE or FIGURE_RECTANGLE. */
    Blob *particles; /* Oldest first, then spare room. A snapshot shares it until the next step. */
    size_t count;
    Blob *placed; /* PlacedBursts for the next step, then spare room. */
    size_t placed_count;
    Random random;      /* 0 until the first particle. */
    double accumulator; /* The fraction of a particle that `rate` has not yet made. */
    /* Derived. */
    double stepped_at;     /* Keeps a shared emitter's particles from moving once for each figure. */
    uint64_t owner_serial; /* The serial of the first figure to step it, which draws all its particles. */
    bool just_emptied;     /* Its last particle died in the last step, and no more are coming. */
} Emitter;

extern const ObjectClass emitter_class;

/* Runs the step of `dt` seconds that ends at `now`. Each figure that shares an emitter adds its own
 * particles. */
void emitter_step(Emitter *emitter, const Figure *figure, double now, double dt);

/* Has the next step give off a burst as if the figure's (x, y) were there. False when out of memory. */
bool emitter_burst_at(Emitter *emitter, Vector place, int32_t count);

/* Removes every particle, and starts the random sequence again. */
void emitter_clear(Emitter *emitter);

static inline bool emitter_is_drawn_by(const Emitter *emitter, const Figure *figure) {
    return emitter->owner_serial == figure->serial;
}

static inline Particle *emitter_particles(const Emitter *emitter) {
    return emitter->particles ? (Particle *)(void *)emitter->particles->bytes : NULL;
}
