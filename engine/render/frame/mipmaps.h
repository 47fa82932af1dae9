/* Mipmaps, made on demand: smaller copies of images that are drawn at under half their size, where sampling
 * four texels a pixel would skip detail and sparkle. Each copy is of one region, so it cannot bleed either.
 */
#pragma once

#include "render/frame/frame.h"

typedef struct Mipmap Mipmap;

/* What stands for a region while it is drawn at a width and a height from `low` up to `high`. */
typedef struct LevelChoice {
    float low[2], high[2];
    uint32_t region;
    uint32_t next; /* Another choice for the same region, or 0. */
} LevelChoice;

/* Zeroed, it is empty. */
typedef struct Mipmaps {
    ARRAY(Mipmap *) table;      /* Open addressing; its count is 0 or a power of two. */
    ARRAY(LevelChoice) choices; /* Of this frame: each region's first, at its index, and then the others. */
    size_t count;
    size_t size, size_in_use; /* In texels: of all the copies, and of those that the last frame used. */
    uint64_t frame_number;
} Mipmaps;

/* Points such instances at copies, which last until the next call. Nearest sampling and the targets of passes
 * are left as they are. */
void mipmaps_apply(Mipmaps *mipmaps, DrawFrame *frame);

/* Leaves it empty. */
void mipmaps_free(Mipmaps *mipmaps);
