/* Draws a picture: stretched, in nine slices, or repeated. */
#pragma once

#include "render/compose/regions.h"
#include "render/compose/shapes.h"

/* Turns the pixels of a rotated frame upright again. */
#define UNDO_PACKED_TURN ((float)(-PI / 2))

/* Fills `box` with what the picture shows, in the state's tint. */
void draw_picture(const DrawState *state, RegionCache *regions, const Picture *picture,
                  const PictureRegion *shown, Box box);
