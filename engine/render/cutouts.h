/* The regions of a draw list that pictures and glyphs show. Each region costs the renderers some work, so
 * equal ones are shared. */
#pragma once

#include "base/maths.h"
#include "render/draw_list.h"
#include "scene/picture.h"

enum { REGION_HINT_BITS = 12 };

/* Where each region was last put, by its hash. A hint is checked before use, so this is never cleared. */
typedef struct RegionHints {
    uint32_t indices[1 << REGION_HINT_BITS];
} RegionHints;

/* The index of the region in the list, to which it is added unless an equal one is found. */
static inline uint32_t region_share(RegionHints *hints, DrawList *list, DrawRegion region) {
    uint32_t hash = region.bitmap->id * 0x9e3779b1U + (uint32_t)(region.y << 14 | region.x) * 0x85ebca6bU;
    uint32_t *hint = &hints->indices[hash >> (32 - REGION_HINT_BITS)];
    const DrawRegion *known = *hint < list->regions.count ? &list->regions.items[*hint] : NULL;
    if (known && known->bitmap == region.bitmap && known->x == region.x && known->y == region.y &&
        known->width == region.width && known->height == region.height)
        return *hint;
    *hint = (uint32_t)list->regions.count;
    *array_push(&list->regions) = region;
    return *hint;
}

/* What a picture shows now. */
typedef struct Cutout {
    DrawRegion region;
    bool partial; /* The sprite's frame leaves its sheet, so the region is smaller than the frame. */
    bool empty;   /* Nothing is left of it, and it must not be put in a list. */
} Cutout;

static inline int32_t sheet_position(double frames, double frame_size, int sheet_size) {
    return (int32_t)lesser(frames * frame_size + 0.5, sheet_size);
}

static inline Cutout cutout_of(const Picture *picture) {
    const Bitmap *bitmap = picture->bitmap;
    const Sprite *sprite = picture->sprite;
    if (!sprite) return (Cutout){.region = {bitmap, 0, 0, bitmap->width, bitmap->height}};
    int32_t x = sheet_position(sprite->frame, sprite->width, bitmap->width);
    int32_t y = sheet_position(sprite->row, sprite->height, bitmap->height);
    int32_t width = sheet_position(sprite->frame + 1, sprite->width, bitmap->width) - x;
    int32_t height = sheet_position(sprite->row + 1, sprite->height, bitmap->height) - y;
    return (Cutout){{bitmap, x, y, width, height},
                    .partial = width <= sprite->width - 1 || height <= sprite->height - 1,
                    .empty = width == 0 || height == 0};
}
