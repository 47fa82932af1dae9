/* Puts draw calls in the order in which layers need them: for each layer a call that clears it, all that goes
 * into it, and then its carrier. That happens where the last of its contents stood. No OpenGL is called. */
#pragma once

#include "render/gpu/draw_calls.h"

/* Reorders the plan's calls, and sets their `depth`. */
void layer_order_apply(DrawCalls *plan);

/* How many layers can be under way at once in the frame. */
int layer_depth_of(const DrawFrame *frame);
