/* Draws text figures. Glyphs are made at the size that they reach the target, so text is sharp at any zoom.
 */
#pragma once

#include "render/compose/regions.h"
#include "render/compose/shapes.h"
#include "scene/font_holder.h"

/* Text is filtered even among pixel art, unless its first font is pixel art too. */
static inline bool text_is_pixel_art(const Transform *look) {
    const FontHolder *holder = transform_style(look)->font_holder;
    return holder && holder->font->is_pixel_art;
}

/* Returns the index of the frame's instance at which its inline images begin, after all its letters. */
size_t draw_text(const DrawState *state, RegionCache *region_cache, const Figure *figure,
                 bool among_pixel_art);

/* Draws into the glyph pages what the text of `look` needs at every scale from `least` to `most`. It goes on
 * from the share that an earlier call returned until `deadline` by clock_now, and returns the share done. */
double text_draw_ahead(const Transform *look, bool among_pixel_art, double least, double most, double share,
                       double deadline);
