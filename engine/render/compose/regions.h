/* The regions of a frame that pictures and glyphs show. Each region costs the renderers some work, so
 * equal ones are shared. */
#pragma once

#include "base/maths.h"
#include "render/frame/frame.h"
#include "scene/picture.h"

enum { REGION_CACHE_BITS = 12 };

/* Where each region was last put, by its hash. A slot is checked before use, so this is never cleared. */
typedef struct RegionCache {
    uint32_t indices[1 << REGION_CACHE_BITS]
                    [2]; /* Two to a hash, or a pair that collides would never be found. */
} RegionCache;

/* The index of the region in the frame, to which it is added unless an equal one is found. */
__attribute__((always_inline)) static inline uint32_t region_share(RegionCache *region_cache,
                                                                   DrawFrame *frame, DrawRegion region) {
    uint32_t hash = region.bitmap->id * 0x9e3779b1U + (uint32_t)(region.y << 14 | region.x) * 0x85ebca6bU;
    uint32_t *slots = region_cache->indices[hash >> (32 - REGION_CACHE_BITS)];
    for (int way = 0; way < 2; way++) {
        const DrawRegion *known =
            slots[way] < frame->regions.count ? &frame->regions.items[slots[way]] : NULL;
        /* With ==, GCC compares two fields at once through memory, and the processor stalls on that. */
        if (known && known->bitmap == region.bitmap &&
            ((known->x ^ region.x) | (known->y ^ region.y) | (known->width ^ region.width) |
             (known->height ^ region.height)) == 0)
            return slots[way];
    }
    slots[1] = slots[0];
    slots[0] = (uint32_t)frame->regions.count;
    *array_push(&frame->regions) = region;
    return slots[0];
}

/* What a picture shows now. */
typedef struct PictureRegion {
    SubImage part;
    DrawRegion region; /* Its stored pixels. */
    bool partial;      /* The sprite's cell reaches past its sheet, so the part is smaller than the cell. */
    bool empty;        /* It has no pixels, and must not be drawn. */
} PictureRegion;

/* A save may have left the bitmap smaller than its atlas says. */
static inline PictureRegion part_region(const Bitmap *bitmap, SubImage part) {
    PixelBox box = subimage_stored(part);
    return (PictureRegion){part,
                           {bitmap, box.left, box.top, box.right - box.left, box.bottom - box.top},
                           .empty = pixel_box_is_empty(box) || box.right > bitmap->width ||
                                    box.bottom > bitmap->height};
}

static inline bool is_partial(const Sprite *grid, PixelBox cell) {
    return cell.right - cell.left <= grid->width - 1 || cell.bottom - cell.top <= grid->height - 1;
}

static inline PictureRegion picture_region(const Picture *picture) {
    SubImage sheet = picture_sheet(picture);
    const Sprite *grid = picture_grid(picture);
    if (!grid) return part_region(picture_bitmap(picture), sheet);
    PixelBox cell = sprite_shown_box(grid, (PixelSize){sheet.full_width, sheet.full_height});
    PictureRegion shown = part_region(picture_bitmap(picture), subimage_crop(sheet, cell));
    shown.partial = is_partial(grid, cell);
    return shown;
}
