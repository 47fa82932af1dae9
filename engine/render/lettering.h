/* Draws text figures. Glyphs are made at the size that they reach the target, so text is sharp at any zoom.
 */
#pragma once

#include "render/brush.h"
#include "render/cutouts.h"

/* `extent` is the figure's drawn extent. */
void draw_text(const Brush *brush, RegionHints *hints, const Figure *figure, Box extent);
