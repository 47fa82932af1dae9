/* Puts figures in painting order: by depth, and in the scene's order within one depth. */
#pragma once

#include "scene/placement.h"

typedef struct DepthKey {
    uint32_t depth;
    uint32_t index; /* Of what is sorted. */
} DepthKey;

typedef ARRAY(DepthKey) DepthKeys;

/* Zeroed, it is empty. Push entries in the scene's order, then sort. */
typedef struct DepthSort {
    DepthKeys entries, spare;
} DepthSort;

/* A radix sort, so stable and linear in the number of entries. False if they were in order already. */
bool depth_sort(DepthSort *sort);
void depth_sort_free(DepthSort *sort);
