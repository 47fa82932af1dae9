/* Operations on all the lanes of a tree's node, for the tree's own files. */
#pragma once

#include "physics/collision/tree.h"

static inline Lane node_lane(const TreeNode *node, size_t lane) {
    Filter filter = {node->layer[lane], node->mask[lane], node->roles[lane]};
    return (Lane){node->left[lane], node->top[lane], node->right[lane], node->bottom[lane], filter};
}

static inline TreeNode *tree_node(const Tree *tree, int level, size_t index) {
    return &tree->nodes.items[tree->level_start[level] + index];
}

typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Words __attribute__((vector_size(16), aligned(4), may_alias));

#define FLOATS(lanes) (*(const Floats *)(lanes))
#define WORDS(lanes) (*(const Words *)(lanes))

static inline unsigned true_lanes(Words truths) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)truths);
#else
    return (unsigned)((truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8));
#endif
}

INLINED unsigned touching_half(const TreeNode *node, int at, Lane probe) {
    return true_lanes((FLOATS(node->left + at) <= probe.right) & (FLOATS(node->right + at) >= probe.left) &
                      (FLOATS(node->top + at) <= probe.bottom) & (FLOATS(node->bottom + at) >= probe.top));
}

INLINED unsigned excluded_half(const TreeNode *node, int at, Filter filter) {
    return true_lanes(((WORDS(node->layer + at) & (int32_t)filter.mask) == 0) |
                      ((WORDS(node->mask + at) & (int32_t)filter.layer) == 0) |
                      ((WORDS(node->roles + at) & (int32_t)filter.roles) == 0));
}

/* A bit for each lane that touches the probe, meets its layer and mask, and has a role that it seeks. */
INLINED unsigned node_test(const Tree *tree, const TreeNode *node, Lane probe) {
    unsigned touching = touching_half(node, 0, probe) | touching_half(node, 4, probe) << 4;
    if (tree->all_meet && probe.filter.roles == TREE_ANY) return touching;
    return touching & ~(excluded_half(node, 0, probe.filter) | excluded_half(node, 4, probe.filter) << 4);
}

/* Removes the lowest lane from a set of them. */
static inline size_t take_lane(unsigned *lanes) {
    size_t lane = (size_t)__builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}
