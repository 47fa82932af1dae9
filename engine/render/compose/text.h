/* Draws text figures. Glyphs are made at the size that they reach the target, so text is sharp at any zoom.
 */
#pragma once

#include "render/compose/regions.h"
#include "render/compose/shapes.h"

/* `extent` is the figure's drawn extent. */
void draw_text(const DrawState *state, RegionCache *region_cache, const Figure *figure, Box extent);
