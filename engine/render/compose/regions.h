/* The regions of a frame that pictures and glyphs show. Each region costs the renderers some work, so
 * equal ones are shared. */
#pragma once

#include "base/maths.h"
#include "render/frame/frame.h"
#include "scene/picture.h"

enum { REGION_CACHE_BITS = 12 };

/* Where each region was last put, by its hash. A slot is checked before use, so this is never cleared. */
typedef struct RegionCache {
    uint32_t indices[1 << REGION_CACHE_BITS];
} RegionCache;

/* The index of the region in the frame, to which it is added unless an equal one is found. */
static inline uint32_t region_share(RegionCache *region_cache, DrawFrame *frame, DrawRegion region) {
    uint32_t hash = region.bitmap->id * 0x9e3779b1U + (uint32_t)(region.y << 14 | region.x) * 0x85ebca6bU;
    uint32_t *slot = &region_cache->indices[hash >> (32 - REGION_CACHE_BITS)];
    const DrawRegion *known = *slot < frame->regions.count ? &frame->regions.items[*slot] : NULL;
    if (known && known->bitmap == region.bitmap && known->x == region.x && known->y == region.y &&
        known->width == region.width && known->height == region.height)
        return *slot;
    *slot = (uint32_t)frame->regions.count;
    *array_push(&frame->regions) = region;
    return *slot;
}

/* What a picture shows now. */
typedef struct PictureRegion {
    DrawRegion region;
    bool partial; /* The sprite's cell reaches past its sheet, so the region is smaller than the cell. */
    bool empty;   /* Nothing is left of it, and it must not be drawn. */
} PictureRegion;

static inline int32_t sheet_position(double frames, double frame_size, int sheet_size) {
    return (int32_t)lesser(frames * frame_size + 0.5, sheet_size);
}

static inline PictureRegion picture_region(const Picture *picture) {
    const Bitmap *bitmap = picture_bitmap(picture);
    const Sprite *sprite = picture->sprite;
    if (!sprite) return (PictureRegion){.region = {bitmap, 0, 0, bitmap->width, bitmap->height}};
    int32_t x = sheet_position(sprite->frame, sprite->width, bitmap->width);
    int32_t y = sheet_position(sprite->row, sprite->height, bitmap->height);
    int32_t width = sheet_position(sprite->frame + 1, sprite->width, bitmap->width) - x;
    int32_t height = sheet_position(sprite->row + 1, sprite->height, bitmap->height) - y;
    return (PictureRegion){{bitmap, x, y, width, height},
                           .partial = width <= sprite->width - 1 || height <= sprite->height - 1,
                           .empty = width == 0 || height == 0};
}
