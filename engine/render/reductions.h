/* Smaller copies of images that are drawn at under half their size, where sampling four texels a pixel would
 * skip detail and sparkle. Each copy is of one region, so it cannot bleed either. */
#pragma once

#include "render/draw_list.h"

typedef struct Reduction Reduction;

/* Zeroed, it is empty. */
typedef struct Reductions {
    ARRAY(Reduction *) table; /* Open addressing; its count is 0 or a power of two. */
    size_t count;
    size_t weight, weight_in_use; /* Of all the copies, and of those that the last list used. */
    uint64_t frame;
} Reductions;

/* Points such commands at copies, which last until the next call. Nearest sampling is left as it is. */
void reductions_apply(Reductions *reductions, DrawList *list);

/* Leaves it empty. */
void reductions_free(Reductions *reductions);
