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
    size_t live_texels, dead_texels; /* Of the places that bitmaps have, and of those given up. */
    uint64_t last_frame;
    ARRAY(Shelf) shelves;
} Page;

/* Where a bitmap is. One with no width is nowhere. */
typedef struct Slot {
    uint32_t page, revision;
    int x, y, width, height;
    int rows; /* How many are uploaded, of that revision. */
} Slot;

/* Set `gl` and zero the rest. */
typedef struct Atlas {
    const Gl *gl;
    ARRAY(Page) pages;
    ARRAY(Slot) slots; /* By bitmap id. */
    uint64_t frame;
    uint64_t retirements; /* bitmap_retirements() when room was last taken back. */
} Atlas;

/* Call these before and after a frame's calls of atlas_find. They take back the room of retired bitmaps, and
 * delete the textures that this leaves empty. */
void atlas_begin_frame(Atlas *atlas);
void atlas_end_frame(Atlas *atlas);

/* Uploads the bitmap if it is new or has changed, which rebinds the active texture unit. NULL if the GPU
 * cannot hold it. The result is valid until the next call, and the place until the frame ends.
 * The target of a pass is not uploaded, and has a page to itself; find it as a target first. */
const Slot *atlas_find(Atlas *atlas, const Bitmap *bitmap, bool is_target);

/* Uploads a piece of the bitmap that atlas_find would, and returns the share that the GPU has by then: 1 also
 * if it cannot hold it. It rebinds the active texture unit. */
double atlas_upload_ahead(Atlas *atlas, const Bitmap *bitmap);

/* The textures are left to go with their context. */
void atlas_free(Atlas *atlas);
