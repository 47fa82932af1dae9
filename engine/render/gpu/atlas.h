/* Keeps bitmaps in textures. Small ones share pages, so that many images draw in one call. They need no
 * padding, because sampling is clamped to a region. */
#pragma once

#include "assets/bitmap.h"
#include "base/array.h"
#include "render/gpu/gl.h"

/* A row of a page that bitmaps of about one height fill from the left. */
typedef struct Shelf {
    int top, height, used_width;
} Shelf;

/* A page with no texture is free. */
typedef struct Page {
    GLuint texture;
    int width, height, used_height;
    uint64_t last_frame;
    ARRAY(Shelf) shelves;
} Page;

/* Where a bitmap is. One with no width is nowhere. */
typedef struct Slot {
    uint32_t page, revision;
    int x, y, width, height;
} Slot;

/* Set `gl` and zero the rest. */
typedef struct Atlas {
    const Gl *gl;
    ARRAY(Page) pages;
    ARRAY(Slot) slots; /* By bitmap id. */
    uint64_t frame;    /* The owner counts these. Pages that recent frames did not use may be dropped. */
} Atlas;

/* Uploads the bitmap if it is new or has changed, which rebinds the active texture unit. NULL if the GPU
 * cannot hold it. The result is valid until the next call, and the place until the frame ends. */
const Slot *atlas_find(Atlas *atlas, const Bitmap *bitmap);

/* The textures are left to go with their context. */
void atlas_free(Atlas *atlas);
