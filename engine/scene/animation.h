/* What moves by itself on simulated time: sprites, particles and the camera. */
#pragma once

#include "scene/scene.h"

/* Call it once at the end of each step, after `scene->time` has advanced by `dt`. */
void scene_animate(Scene *scene, double dt);
