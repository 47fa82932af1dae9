/* Draws text figures. Glyphs are made at the size that they reach the target, so text is sharp at any zoom.
 */
#pragma once

#include "assets/text.h"
#include "render/compose/regions.h"
#include "render/compose/shapes.h"

/* `extent` is the figure's drawn extent. */
void draw_text(const DrawState *state, RegionCache *region_cache, const Figure *figure, Box extent);

/* Draws into the glyph pages what the text needs, in that look, at every scale from `least` to `most`. It
 * goes on from the share that an earlier call returned until `deadline` by clock_now, and returns the share
 * done. */
double text_draw_ahead(const Transform *look, Text text, double least, double most, double share,
                       double deadline);
