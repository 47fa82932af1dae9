/* Puts figures in painting order: by depth, and in the scene's order within one depth. */
#pragma once

#include "scene/placement.h"

typedef struct Layered {
    uint32_t depth;
    uint32_t index; /* In the scene. */
} Layered;

/* Zeroed, it is empty. Push entries in the scene's order, then sort. */
typedef struct Layering {
    ARRAY(Layered) entries, spare;
} Layering;

/* Stable, and linear in the number of entries. False if they were in order already. */
bool layering_sort(Layering *layering);
void layering_free(Layering *layering);
