/* Says in a frame which shader each figure has. A figure is drawn as it would be with none, so a renderer
 * that has no shaders need know nothing of this. */
#pragma once

#include "render/compose/context.h"

/* Call it before each list of figures. All of them go into `layer`, unless that is 0. */
void begin_shading(ComposeContext *context, uint16_t layer);

/* The innermost group with a shader that the figure is or is in, or NULL. It is valid until the next call. */
ShadedArea *enter_shaded_groups(ComposeContext *context, const Figure *figure);

/* Has the area cover the frame's instances from `first` on, with their antialiased edges. */
void cover_instances(ShadedArea *area, const DrawFrame *frame, size_t first);

/* In place of draw_figure and add_to_spans, for any figure of a scene that has shaders. */
void draw_shaded_figure(ComposeContext *context, const Figure *figure);

/* For Material, for a figure with a shader and no parent that is one instance with the figure's own box. */
uint16_t plain_figure_shading(ComposeContext *context, const Figure *figure);

/* Call it once all the figures are drawn, before they are sorted. */
void end_shaded_groups(ComposeContext *context);

/* Appends a run that applies the scene's own shader to what the canvas holds by then. */
void shade_canvas(ComposeContext *context);
