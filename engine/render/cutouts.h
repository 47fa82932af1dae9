/* What each picture shows in one frame. Figures that share a picture share its region of the draw list. */
#pragma once

#include "base/maths.h"
#include "render/draw_list.h"
#include "scene/picture.h"

enum { CUTOUT_SLOTS = 2048 };

typedef struct Cutout {
    const Picture *picture;
    uint32_t frame;
    uint32_t region;     /* Meaningless if the size is 0. */
    float width, height; /* Of the region. */
    bool partial;        /* The sprite's frame leaves its sheet, so the region is smaller, or empty. */
} Cutout;

/* A cache, in which a picture may lose its slot to another. Zeroed, it is ready for cutouts_begin. */
typedef struct Cutouts {
    DrawList *list;
    uint32_t frame;
    Cutout slots[CUTOUT_SLOTS];
} Cutouts;

void cutouts_begin(Cutouts *cutouts, DrawList *list);

void cutout_make(Cutouts *cutouts, const Picture *picture, Cutout *cutout);

/* Valid until the next call. */
static inline const Cutout *cutout_of(Cutouts *cutouts, const Picture *picture) {
    Cutout *cutout = &cutouts->slots[(uintptr_t)picture / sizeof *picture % CUTOUT_SLOTS];
    if (cutout->picture != picture || cutout->frame != cutouts->frame) cutout_make(cutouts, picture, cutout);
    return cutout;
}
