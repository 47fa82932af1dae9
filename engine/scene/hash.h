#pragma once

#include "scene/scene.h"

/* A digest of what a player could tell about the scene: each figure's kind, place, look, text and motion, in
 * order, and the camera. Replays store it, so it is made of values alone, never of addresses or layout, and
 * what it covers must not change. */
uint64_t scene_hash(Scene *scene);
