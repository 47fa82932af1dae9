#pragma once

#include "render/compose/shapes.h"
#include "render/compose/tile_cache.h"

/* Draws the tiles that the target shows, animated ones as they are at `time` seconds. */
/* With no `cache` it makes no batch. */
void draw_tiles(const DrawState *state, TileCache *cache, const TileLayer *layer, double time);
