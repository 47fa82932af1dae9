/* One world for classic and arcade bodies. It reads the scene afresh each step, so a script may move, resize,
 * add or remove anything between calls. It never calls a script: contacts are queued. */
#pragma once

#include "scene/scene.h"

typedef struct World World;

World *world_create(Scene *scene);
void world_destroy(World *world);

/* Forgets contacts and sleep, for a scene that was restored. */
void world_reset(World *world);

/* Separates classic bodies that overlap when an animation starts. */
void world_resolve_initial_overlaps(World *world);

void world_step(World *world);
