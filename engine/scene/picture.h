/* What an image figure shows: a whole image, or the current frame of a sprite sheet. */
#pragma once

#include "assets/bitmap.h"
#include "scene/object.h"

typedef struct Sprite {
    Object object;
    double width, height; /* Of one frame. */
    double seconds_per_frame;
    int32_t row, columns;
    int32_t frame;
} Sprite;

typedef struct Picture {
    Object object;
    Bitmap *bitmap; /* An asset, so not counted. */
    Sprite *sprite;
} Picture;
