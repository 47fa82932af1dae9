/* An image that a game writes to. Its pixels are in the game's heap, so checkpoints and snapshots have them.
 * Clones and snapshots share the pixels until one of them writes. */
#pragma once

#include "assets/bitmap.h"
#include "base/color.h"
#include "base/random.h"
#include "scene/blob.h"

enum { SURFACE_SIDE_LIMIT = 8192 };

/* The bitmap describes the blob's bytes. Its id is 0, and so is its revision after a write: a renderer never
 * sees it, but a copy (render/frame/surface_copies.h). */
typedef struct SurfacePixels {
    Blob blob;
    Bitmap bitmap;
} SurfacePixels;

typedef struct Surface {
    Object object;
    SurfacePixels *pixels;
    uint64_t digest; /* Of what has been done to it, for replays. Each write keeps it up to date. */
} Surface;

extern const ObjectClass surface_class;

/* A transparent one, or NULL when out of memory. */
Surface *surface_create(Store *store, int width, int height);

static inline const Bitmap *surface_bitmap(const Surface *surface) {
    return &surface->pixels->bitmap;
}

/* For surface_edit: gives it pixels that nothing else shares. */
bool surface_own_pixels(Surface *surface, bool keeps);

/* The bitmap to write to; `digest` sums up the write. Unless it `keeps` its pixels, the caller must set every
 * one. NULL when out of memory. */
static inline Bitmap *surface_edit(Surface *surface, uint64_t digest, bool keeps) {
    if (surface->pixels->blob.object.references > 1 && !surface_own_pixels(surface, keeps)) return NULL;
    surface->digest = random_mix(surface->digest ^ digest) + 1;
    surface->pixels->bitmap.revision = 0;
    return &surface->pixels->bitmap;
}

/* These are false when out of memory, and leave the surface as it was. No colour is premultiplied. */
static inline bool surface_set_pixel(Surface *surface, size_t index, Color color) {
    Bitmap *bitmap = surface_edit(surface, (uint64_t)index << 32 | color, true);
    if (bitmap) bitmap->pixels[index] = color >= COLOR_BLACK ? color : color_premultiplied(color);
    return bitmap != NULL;
}

bool surface_set_rgba(Surface *surface, const uint8_t *bytes);

bool surface_equals(const Surface *a, const Surface *b);

/* Takes from `after` each pixel that is still as in `before`; all of it, if the three differ in size. False
 * when out of memory. */
bool surface_merge(Surface *surface, const Surface *before, const Surface *after);
