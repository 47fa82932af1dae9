/* Tests the eight children of a tree's node, in as many vector lanes as this file is compiled for. */
#pragma once

#include "physics/collision/tree.h"

#ifdef __AVX2__
#include <immintrin.h>
enum { TEST_LANES = 8 };
#else
enum { TEST_LANES = 4 };
#endif

typedef float TestFloats __attribute__((vector_size(4 * TEST_LANES), aligned(4), may_alias));
typedef int32_t TestWords __attribute__((vector_size(4 * TEST_LANES), aligned(4), may_alias));

#define FLOATS(lanes) (*(const TestFloats *)(lanes))
#define WORDS(lanes) (*(const TestWords *)(lanes))

static inline unsigned true_lanes(TestWords truths) {
#if defined __AVX2__
    return (unsigned)_mm256_movemask_ps((__m256)truths);
#elif defined __SSE2__
    return (unsigned)_mm_movemask_ps((__m128)truths);
#else
    return (unsigned)((truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8));
#endif
}

INLINED unsigned touching_lanes(const TreeNode *node, int at, Lane probe) {
    return true_lanes((FLOATS(node->left + at) <= probe.right) & (FLOATS(node->right + at) >= probe.left) &
                      (FLOATS(node->top + at) <= probe.bottom) & (FLOATS(node->bottom + at) >= probe.top));
}

INLINED unsigned excluded_lanes(const TreeNode *node, int at, Filter filter) {
    return true_lanes(((WORDS(node->layer + at) & (int32_t)filter.mask) == 0) |
                      ((WORDS(node->mask + at) & (int32_t)filter.layer) == 0) |
                      ((WORDS(node->roles + at) & (int32_t)filter.roles) == 0));
}

/* A bit for each lane that touches the probe, meets its layer and mask, and has one of its roles. */
INLINED unsigned node_test(const Tree *tree, const TreeNode *node, Lane probe) {
    unsigned touching = 0;
    for (int at = 0; at < TREE_WIDTH; at += TEST_LANES) touching |= touching_lanes(node, at, probe) << at;
    if (tree->all_meet && probe.filter.roles == TREE_ANY) return touching;
    for (int at = 0; at < TREE_WIDTH; at += TEST_LANES)
        touching &= ~(excluded_lanes(node, at, probe.filter) << at);
    return touching;
}

/* Removes the lowest lane from a set of them. */
static inline size_t take_lane(unsigned *lanes) {
    size_t lane = (size_t)__builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}
