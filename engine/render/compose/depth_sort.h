/* Puts figures in painting order: by depth, then by footing, and then in the scene's order. */
#pragma once

#include "render/compose/footing.h"

typedef struct DepthKey {
    uint32_t depth;
    Footing footing;
    uint32_t index; /* Of what is sorted. */
} DepthKey;

typedef ARRAY(DepthKey) DepthKeys;

/* Zeroed, it is empty. Push entries in the scene's order, then sort. */
typedef struct DepthSort {
    DepthKeys entries, spare;
} DepthSort;

/* A radix sort, so stable and linear in the number of entries. False if they were in order already. It may
 * change their depths and footings. */
bool depth_sort(DepthSort *sort);
void depth_sort_free(DepthSort *sort);
