/* The masks by which figures clip their children. */
#pragma once

#include "render/compose/context.h"

/* The mask within which all of the figure's ancestors let it be drawn, for Material; 0 if none clips. */
uint32_t ancestors_mask(ComposeContext *context, const Figure *figure);

/* The same for what a figure holds: its own rectangle counts too, if it clips. */
uint32_t contents_mask(ComposeContext *context, const Figure *figure);
