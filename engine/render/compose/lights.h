/* The ambient light and the lights, by which the world is multiplied. */
#pragma once

#include "render/compose/context.h"

/* Of those that reach the canvas in one frame. docs/limits.md states them. */
enum { LIGHT_LIMIT = 4096, SHADOWED_LIGHT_LIMIT = 256 };

/* Keeps a light that a drawing holds for draw_lighting(). */
void keep_drawn_light(ComposeContext *context, const Figure *figure);

/* If the scene is lit, adds spans that come after those of the world that there are, and before the HUD's. */
void draw_lighting(ComposeContext *context, FigureSpan figures, bool with_hud);

/* Whether draw_lighting() draws anything. */
bool scene_is_lit(const Scene *scene);
