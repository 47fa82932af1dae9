#pragma once

#include "scene/scene.h"

/* Digests of a scene. Replays store them, so they are made of values alone, never of addresses or layout, and
 * what each covers must not change. */
typedef struct SceneHash {
    /* Each figure's kind, place, look, text and motion, in order, and the camera. Replays of version 1 hold
     * this. */
    uint64_t figures;
    uint64_t whole; /* That, the cells of each map, and the count and random numbers of each emitter. */
} SceneHash;

SceneHash scene_hash(Scene *scene);
