/* Lists each pair of a tree's items that meet, as its leaves now lie. */
#pragma once

#include "physics/collision/tree.h"

/* It gives up past either limit. Returns how many nodes it tested. See common/lanes.h for the two names. */
typedef size_t PairSearcher(const Tree *tree, Pairs *pairs, size_t pair_limit, size_t work_limit);
PairSearcher pair_search_portable, pair_search_avx2;
