/* The fast path for what large scenes are made of: circles, rectangles and images with no parent, that set
 * only the fields which sprite_batch.c lists. It gives the same instances as draw_figure. */
#pragma once

#include "render/compose/figure.h"

/* Draws figures from `first` on, while they are of that sort, and adds them to the spans. Returns the
 * index of the first one that it did not draw, which may be `first` itself. */
size_t draw_sprite_batch(ComposeContext *context, FigureSpan figures, size_t first);
