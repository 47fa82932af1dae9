/* What moves by itself on simulated time: sprites, particles and the camera. */
#pragma once

#include "scene/scene.h"

/* Call it once at the end of each step, after `scene->time` has advanced by `dt`. It lists in
 * `scene->ended_animations` the figures whose play-once sprite ended, or whose particles ran out. */
void scene_animate(Scene *scene, double dt);

/* Advances the sprite and particles of a figure outside the scene, by the step that has just run. */
void figure_animate(const Figure *figure, const Scene *scene);
