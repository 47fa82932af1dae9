#pragma once

#include "scene/drawing.h"
#include "scene/scene.h"

/* Digests of a scene. Replays store them, so they are made of values alone, never of addresses or layout, and
 * what each covers must not change. */
typedef struct SceneHash {
    /* Each figure's kind, place, look, text and motion, in order, and the camera. Replays of version 1 hold
     * this. */
    uint64_t figures;
    /* That, the cells of each map, the count and random numbers of each emitter, the drawings, and the digest
     * of each surface that is shown. */
    uint64_t whole;
} SceneHash;

SceneHash scene_hash(Scene *scene);
uint64_t drawing_hash(const Drawing *drawing);
