#pragma once

#include "render/compose/shapes.h"
#include "scene/tile_layer.h"

/* Draws the tiles that the target shows, animated ones as they are at `time` seconds. */
void draw_tiles(const DrawState *state, const TileLayer *layer, double time);
