/* Plays frames on simulated time: the cells of a sheet, or an atlas's clip. */
#pragma once

#include "assets/texture_atlas.h"
#include "scene/blob.h"

typedef struct Sprite {
    Object object;
    double width, height;     /* Of one cell. */
    double seconds_per_frame; /* 0 holds the frame. */
    double elapsed;           /* Seconds that the current frame has been shown. */
    double changed_at;        /* The simulated time of the last change of frame; negative before any step. */
    int32_t row, columns;     /* There is at least one column. A clip is one row. */
    int32_t frame;            /* Below sprite_length. */
    int32_t margin, spacing;
    bool loops;
    bool finished;   /* It does not loop, and its last frame has had its time. */
    bool plays_clip; /* It was made to time its picture's clip, and cuts no cells from it. */
    bool clip_loops; /* As the clip last said, so that a saved change is taken and a script's is kept. */
    /* Lists of doubles, or NULL: the cells to play in place of the row, and the first frames' seconds. */
    Blob *cells, *durations;
    /* Derived. */
    double stepped_at; /* Keeps a sprite that many figures share from advancing once for each. */
    bool just_finished;
} Sprite;

extern const ObjectClass sprite_class;

static inline int32_t sprite_length(const Sprite *sprite) {
    return sprite->cells ? (int32_t)(sprite->cells->size / sizeof(double)) : sprite->columns;
}

/* The cell that a frame shows: its number in `cells`, or else its column. */
static inline int32_t sprite_cell(const Sprite *sprite, int32_t frame) {
    return sprite->cells ? (int32_t)((const double *)(const void *)sprite->cells->bytes)[frame] : frame;
}

/* The pixels of a cell, as far as a sheet of that size goes. */
static inline PixelBox sprite_cell_box(const Sprite *sprite, int32_t column, int32_t row, PixelSize sheet) {
    double left = column * (sprite->width + sprite->spacing) + (sprite->margin + 0.5);
    double top = row * (sprite->height + sprite->spacing) + (sprite->margin + 0.5);
    return (PixelBox){(int)lesser(left, sheet.width), (int)lesser(top, sheet.height),
                      (int)lesser(left + sprite->width, sheet.width),
                      (int)lesser(top + sprite->height, sheet.height)};
}

/* Those of the cell that it is at. */
static inline PixelBox sprite_shown_box(const Sprite *sprite, PixelSize sheet) {
    int32_t column = sprite_cell(sprite, sprite->frame), row = sprite->row;
    if (sprite->cells) {
        row = column / sprite->columns;
        column %= sprite->columns;
    }
    return sprite_cell_box(sprite, column, row, sheet);
}

/* One that plays the clip from its start. NULL when out of memory. */
Sprite *sprite_for_clip(Store *store, const AtlasClip *clip);

/* Advances by the step of `dt` seconds that ends at `now`. A second call for that step does nothing. `clip`
 * is the one that it plays, or NULL. */
void sprite_step(Sprite *sprite, const AtlasClip *clip, double now, double dt);

/* Shows a frame for its whole time, and plays on from there. */
void sprite_seek(Sprite *sprite, int32_t frame);
