/* What an image figure shows: a whole image, or the current frame of a sprite sheet. */
#pragma once

#include "scene/surface.h"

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
    Bitmap *file;     /* A held asset. Once the picture is built, it has either this */
    Surface *surface; /* or this. */
    Sprite *sprite;
} Picture;

extern const ObjectClass sprite_class, picture_class;

static inline const Bitmap *picture_bitmap(const Picture *picture) {
    return picture->surface ? surface_bitmap(picture->surface) : picture->file;
}

/* One of the two is NULL. */
void picture_set_source(Picture *picture, const Bitmap *file, Surface *surface);

/* Advances by the step of `dt` seconds that ends at `now`. A second call for that step does nothing. */
void sprite_step(Sprite *sprite, double now, double dt);

/* Shows a frame for its whole time, and plays on from there. */
void sprite_seek(Sprite *sprite, int32_t frame);
