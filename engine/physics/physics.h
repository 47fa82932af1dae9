/* One world for every kind of body. It reads the scene afresh each step, so a script may move, resize,
 * add or remove anything between calls. It never calls a script: contacts are queued. */
#pragma once

#include "physics/collision/results.h"
#include "scene/body.h"
#include "scene/joint.h"
#include "scene/scene.h"

typedef struct World World;

World *world_create(Scene *scene);

/* Releases the figures that the world holds, so call it before the store is freed. */
void world_destroy(World *world);

/* Forgets contacts and sleep, for a scene that was restored. */
void world_reset(World *world);

/* Prepares for an animation: notes where the bodies are, and separates classic ones that overlap. */
void world_resolve_initial_overlaps(World *world);

/* Notes where the bodies added since the last call or step are, so that a platform that a script then moves
 * carries its riders from its first step. */
void world_note_newcomers(World *world);

void world_step(World *world);

/* Takes the last step's next event: the contacts that ended, then those that began, in order of time, then
 * the ends of those that did not last. They are worked out only when asked for. A contact whose figure has
 * left the scene before its turn never begins. The figures stay valid until the next step. */
bool world_next_contact(World *world, ContactEvent *event);

/* Walks the contacts that held at the end of the last step. Start with the cursor at 0. */
bool world_next_lasting_contact(World *world, size_t *cursor, ContactEvent *contact);

/* One of the joints that broke in the last step, or NULL past the last. It stays valid until the next step.
 */
Joint *world_broken_joint(const World *world, size_t index);

/* Queries see the scene as it is now, given that writes were noted with store_note_edit. They find the bodies
 * whose layer has a bit in `mask`, and never affect a step. */

RayHit world_cast_ray(World *world, Vector from, Vector to, uint32_t mask);

Nearest world_find_nearest(World *world, Vector point, double radius, uint32_t mask);

/* These return how many bodies overlap the region; one that has no area finds what it touches. */
size_t world_find_in_box(World *world, Box box, uint32_t mask);
size_t world_find_in_circle(World *world, Vector centre, double radius, uint32_t mask);

/* One of the figures last found, in scene order. NULL if it is gone. */
Figure *world_finding(const World *world, size_t index);

/* The following take a figure that has a body. */

Box body_bounds(const Figure *figure);

/* Engine.js's three parts of a step, for one figure: falling through anything, the floor, and landing. */
void world_apply_gravity(World *world, Figure *figure);
bool world_rest_on_floor(World *world, Figure *figure);
bool world_land(World *world, Figure *figure);
