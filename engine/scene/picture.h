/* What an image figure shows: a whole image, or the current frame of a sprite sheet. */
#pragma once

#include "assets/bitmap.h"
#include "scene/object.h"

typedef struct Sprite {
    Object object;
    double width, height;     /* Of one frame. */
    double seconds_per_frame; /* 0 holds the frame. */
    double elapsed;           /* Seconds that the current frame has been shown. */
    double changed_at;        /* The simulated time of the last change of frame; negative before any step. */
    int32_t row, columns;     /* There is at least one column. */
    int32_t frame;
    bool loops;
    bool finished; /* It does not loop, and its last frame has had its time. */
    /* Derived. */
    double stepped_at; /* Keeps a sprite that many figures share from advancing once for each. */
    bool just_finished;
} Sprite;

typedef struct Picture {
    Object object;
    Bitmap *bitmap; /* A held asset. Never NULL once the picture is built. */
    Sprite *sprite;
} Picture;

extern const ObjectClass sprite_class, picture_class;

/* Advances by the step of `dt` seconds that ends at `now`. A second call for that step does nothing. */
void sprite_step(Sprite *sprite, double now, double dt);

/* Shows a frame for its whole time, and plays on from there. */
void sprite_seek(Sprite *sprite, int32_t frame);
