/* What an image figure shows. Each of these cuts a part from the last: the image, an atlas's frame, a region,
 * and a sprite's cell. */
#pragma once

#include "scene/sprite.h"
#include "scene/surface.h"

/* A script's Atlas. It never changes. */
typedef struct AtlasHolder {
    Object object;
    TextureAtlas *atlas;   /* A held asset. */
    struct Picture *sheet; /* Its whole image. */
} AtlasHolder;

typedef struct Picture {
    Object object;
    Bitmap *file;     /* A held asset. Once the picture is built, it has either this */
    Surface *surface; /* or this. */
    Sprite *sprite;
    const AtlasClip *clip; /* One of the atlas's, or NULL without one. */
    AtlasHolder *atlas;
    PixelBox region; /* All zeros for none. */
    Borders borders;
    bool has_borders; /* They take the place of the frame's. */
    bool repeats;
} Picture;

extern const ObjectClass picture_class, atlas_holder_class;

/* The file that it shows, or NULL. */
static inline const Bitmap *picture_file(const Picture *picture) {
    return picture->clip && picture->clip->new_image ? picture->clip->new_image : picture->file;
}

static inline const Bitmap *picture_bitmap(const Picture *picture) {
    return picture->surface ? surface_bitmap(picture->surface) : picture_file(picture);
}

/* One of the two is NULL. */
void picture_set_source(Picture *picture, const Bitmap *file, Surface *surface);

/* The sprite, if it cuts cells from the picture. */
static inline const Sprite *picture_grid(const Picture *picture) {
    const Sprite *sprite = picture->sprite;
    return sprite && !(picture->clip && sprite->plays_clip) ? sprite : NULL;
}

/* For a picture that has a clip. */
static inline const AtlasFrame *picture_frame(const Picture *picture) {
    const Sprite *sprite = picture->sprite;
    return clip_frame(picture->clip, sprite && sprite->plays_clip ? sprite_cell(sprite, sprite->frame) : 0);
}

/* What a region is cut from. */
__attribute__((always_inline)) static inline SubImage picture_source(const Picture *picture) {
    return picture->clip ? picture_frame(picture)->part : subimage_whole(picture_bitmap(picture));
}

/* What a sprite's cells are cut from. */
__attribute__((always_inline)) static inline SubImage picture_sheet(const Picture *picture) {
    SubImage source = picture_source(picture);
    return picture->region.right ? subimage_crop(source, picture->region) : source;
}

static inline Borders picture_borders(const Picture *picture) {
    return picture->clip && !picture->has_borders ? picture_frame(picture)->borders : picture->borders;
}

/* Whether it fills a figure with slices or copies, instead of stretching. */
static inline bool picture_is_pieced(const Picture *picture) {
    return picture->repeats || borders_are_set(picture_borders(picture));
}

/* Whether a figure has its size whatever the transform says. */
static inline bool picture_fixes_size(const Picture *picture) {
    return picture_grid(picture) && !picture_is_pieced(picture);
}

static inline Vector picture_size(const Picture *picture) {
    const Sprite *grid = picture_grid(picture);
    if (grid) return (Vector){grid->width, grid->height};
    PixelBox region = picture->region;
    if (region.right) return (Vector){region.right - region.left, region.bottom - region.top};
    SubImage source = picture_source(picture);
    return (Vector){source.full_width, source.full_height};
}

/* For a picture whose sprite plays its clip. */
void picture_step_clip(Picture *picture, double now, double dt);

/* Advances its sprite, which it must have, as sprite_step does. */
static inline void picture_step(Picture *picture, double now, double dt) {
    if (picture_grid(picture))
        sprite_step(picture->sprite, NULL, now, dt);
    else
        picture_step_clip(picture, now, dt);
}

/* Shows a clip of its atlas from the start, with a new sprite if that is a tag. False when out of memory. */
bool picture_play(Picture *picture, const AtlasClip *clip);

/* Shows the whole image again. */
void picture_leave_atlas(Picture *picture);
