/* The fast way to draw what crowds are made of: circles, rectangles and images with no parent or outline,
 * that turn about their centres and move with the world. It gives the same instances as draw_figure. */
#pragma once

#include "render/compose/figure.h"

/* Draws figures from `first` on, while they are of that sort and on the same layer. Returns the index of the
 * first one that it did not draw, which may be `first` itself. */
size_t draw_sprite_batch(ComposeContext *context, FigureSpan figures, size_t first);
