/* A picture that lies in part of a bitmap. A packer may have trimmed its transparent edges, and turned what
 * is left a quarter clockwise. */
#pragma once

#include "assets/bitmap.h"
#include "base/maths.h"
#include "base/pixels.h"

typedef struct SubImage {
    int32_t x, y;                    /* The top left corner of the stored pixels in the bitmap. */
    int32_t width, height;           /* Of those pixels when upright. Either may be 0. */
    int32_t left, top;               /* Where they lie in the picture. */
    int32_t full_width, full_height; /* Of the picture. */
    bool rotated;
} SubImage;

/* The sides of nine slices that keep their size. */
typedef struct Borders {
    int32_t left, top, right, bottom;
} Borders;

static inline bool borders_are_set(Borders borders) {
    return (borders.left | borders.top | borders.right | borders.bottom) != 0;
}

static inline SubImage subimage_whole(const Bitmap *bitmap) {
    int32_t width = bitmap->width, height = bitmap->height;
    return (SubImage){.width = width, .height = height, .full_width = width, .full_height = height};
}

/* The bitmap's pixels that it takes. */
static inline PixelBox subimage_stored(SubImage part) {
    return (PixelBox){part.x, part.y, part.x + (part.rotated ? part.height : part.width),
                      part.y + (part.rotated ? part.width : part.height)};
}

static inline bool subimage_is_trimmed(SubImage part) {
    return (part.left | part.top | (part.width ^ part.full_width) | (part.height ^ part.full_height)) != 0;
}

/* A box of the picture, as a picture. Where it reaches past the stored pixels it is transparent. */
static inline SubImage subimage_crop(SubImage part, PixelBox box) {
    PixelBox pixels = {part.left, part.top, part.left + part.width, part.top + part.height};
    PixelBox kept = pixel_box_intersect(box, pixels);
    SubImage cropped = {.full_width = box.right - box.left, .full_height = box.bottom - box.top};
    if (pixel_box_is_empty(kept)) return cropped;
    cropped.x = part.x + (part.rotated ? pixels.bottom - kept.bottom : kept.left - pixels.left);
    cropped.y = part.y + (part.rotated ? kept.left - pixels.left : kept.top - pixels.top);
    cropped.width = kept.right - kept.left;
    cropped.height = kept.bottom - kept.top;
    cropped.left = kept.left - box.left;
    cropped.top = kept.top - box.top;
    cropped.rotated = part.rotated;
    return cropped;
}
