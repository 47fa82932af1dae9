/* One world for classic and arcade bodies. It reads the scene afresh each step, so a script may move, resize,
 * add or remove anything between calls. It never calls a script: contacts are queued. */
#pragma once

#include "scene/body.h"
#include "scene/scene.h"

typedef struct World World;

World *world_create(Scene *scene);

/* Releases the figures that the world holds, so call it before the store is freed. */
void world_destroy(World *world);

/* Forgets contacts and sleep, for a scene that was restored. */
void world_reset(World *world);

/* Separates classic bodies that overlap when an animation starts. */
void world_resolve_initial_overlaps(World *world);

void world_step(World *world);

typedef struct ContactEvent {
    Figure *a;
    Figure *b;     /* NULL for the floor. */
    Vector normal; /* From b to a. */
    bool began;    /* Or else it ended. */
} ContactEvent;

typedef struct ContactEvents {
    const ContactEvent *items;
    size_t count;
} ContactEvents;

/* The contacts that ended and then those that began in the last step, in scene order. They are worked out
 * only when asked for. The list and its figures stay valid until the next step, whatever happens to the
 * scene. */
ContactEvents world_contact_events(World *world);
