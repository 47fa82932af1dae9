#pragma once

#include "app/display.h"
#include "scene/scene.h"

/* The scene's canvas at its own size, drawn by the display's renderer, or if that is NULL by the CPU's,
 * unless it has shaders. Returns 0xAARRGGBB pixels to release with free(), or NULL. */
uint32_t *capture_scene(Scene *scene, Display *display, Error *error);
