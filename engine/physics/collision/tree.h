/* A bounding volume hierarchy with eight children a node, tested at once in vector lanes. Items are numbered
 * from 0. Their order in the leaves lasts from step to step, so keeping the tree costs one pass of refitting;
 * they are sorted again when searches have grown slow. A node also knows its items' layers, masks and roles,
 * so a crowd that cannot meet is dismissed whole. Boxes are rounded to floats, which keeps their order:
 * boxes that touch are always found, and a few that nearly do may be. */
#pragma once

#include "physics/common/sort.h"
#include "physics/common/vector.h"

enum { TREE_WIDTH = 8, TREE_LEVEL_LIMIT = 11 };

typedef struct Pair {
    uint32_t a, b;
} Pair;

typedef ARRAY(Pair) Pairs;

typedef enum TreeRole {
    TREE_MOVING = 1, /* It pairs with every role. */
    TREE_STATIC = 2,
    TREE_IMMOVABLE = 4, /* It is solid, and nothing pushes it. */
    TREE_SOFT = 8,      /* It moves, but pairs only with the other roles. */
    TREE_ANY = TREE_MOVING | TREE_STATIC | TREE_IMMOVABLE | TREE_SOFT,
} TreeRole;

/* What an item is or, in a query, the layer and mask of what is asking, and the roles that it seeks. */
typedef struct Filter {
    uint32_t layer, mask, roles;
} Filter;

static inline bool same_layers(Filter a, Filter b) {
    return a.layer == b.layer && a.mask == b.mask;
}

typedef struct TreeNode {
    float left[TREE_WIDTH], top[TREE_WIDTH], right[TREE_WIDTH], bottom[TREE_WIDTH];
    uint32_t layer[TREE_WIDTH], mask[TREE_WIDTH], roles[TREE_WIDTH];
} TreeNode;

/* One child of a node: an item, or the bounds of a node below. */
typedef struct Lane {
    float left, top, right, bottom;
    Filter filter;
} Lane;

/* What decides when the leaves are sorted again. */
typedef struct TreeUpkeep {
    bool wants_order;              /* The items' own order has proved too slow. */
    bool disordered;               /* It wants order, and has been resized since. */
    size_t best_work, wasted_work; /* Node tests of a search just after sorting, and those in excess since. */
} TreeUpkeep;

/* Zeroed, it is empty. */
typedef struct Tree {
    ARRAY(TreeNode) nodes; /* Level after level, from the leaves up. */
    size_t level_start[TREE_LEVEL_LIMIT + 1];
    int top_level;
    ARRAY(uint32_t) item_at, place_of; /* From a lane among the leaves to its item, and back. */
    bool is_sorted;                    /* Otherwise each item is at its own number. */
    bool all_meet; /* A hint from the owner: no layer or mask, of an item or a query, excludes another. */
    TreeUpkeep upkeep;
    /* Scratch. */
    Sorter sorter;
    ARRAY(Lane) leaves; /* Its owner may use this too. */
} Tree;

/* Makes room for `count` items, in their own order. Each must then be set. */
void tree_resize(Tree *tree, Storage *storage, size_t count);

/* The same, but the former items keep their order in the leaves, and new ones follow them. `new_item` has
 * each former item's number, which is at least `count` if it is gone. */
void tree_renumber(Tree *tree, Storage *storage, const uint32_t *new_item, size_t count);

static inline Lane lane_of(Box box, Filter filter) {
    return (Lane){(float)box.left, (float)box.top, (float)box.right, (float)box.bottom, filter};
}

static inline Lane node_lane(const TreeNode *node, size_t lane) {
    Filter filter = {node->layer[lane], node->mask[lane], node->roles[lane]};
    return (Lane){node->left[lane], node->top[lane], node->right[lane], node->bottom[lane], filter};
}

static inline TreeNode *tree_node(const Tree *tree, int level, size_t index) {
    return &tree->nodes.items[tree->level_start[level] + index];
}

static inline void node_set_lane(TreeNode *node, size_t at, Lane lane) {
    node->left[at] = lane.left;
    node->top[at] = lane.top;
    node->right[at] = lane.right;
    node->bottom[at] = lane.bottom;
    node->layer[at] = lane.filter.layer;
    node->mask[at] = lane.filter.mask;
    node->roles[at] = lane.filter.roles;
}

/* Sets a leaf alone: refit before searching. */
static inline void tree_set_lane(Tree *tree, size_t item, Lane lane) {
    uint32_t place = tree->place_of.items[item];
    node_set_lane(&tree->nodes.items[place / TREE_WIDTH], place % TREE_WIDTH, lane);
}

static inline void tree_set(Tree *tree, size_t item, Box box, Filter filter) {
    tree_set_lane(tree, item, lane_of(box, filter));
}

static inline float tree_bottom(const Tree *tree, size_t item) {
    uint32_t place = tree->place_of.items[item];
    return tree->nodes.items[place / TREE_WIDTH].bottom[place % TREE_WIDTH];
}

static inline Box tree_box(const Tree *tree, size_t item) {
    uint32_t place = tree->place_of.items[item], lane = place % TREE_WIDTH;
    const TreeNode *node = &tree->nodes.items[place / TREE_WIDTH];
    return (Box){node->left[lane], node->top[lane], node->right[lane], node->bottom[lane]};
}

/* Whether any item has it, as of the last refit. */
static inline bool tree_has_role(const Tree *tree, TreeRole role) {
    uint32_t roles = 0;
    for (int lane = 0; lane < TREE_WIDTH; lane++) roles |= tree_node(tree, tree->top_level, 0)->roles[lane];
    return roles & role;
}

void tree_refit(Tree *tree);

/* Puts neighbours in the same leaves, and refits. */
void tree_sort(Tree *tree);

/* Sets a leaf, and grows the nodes above it to fit. */
void tree_update(Tree *tree, size_t item, Box box, Filter filter);

bool tree_covers(const Tree *tree, size_t item, Box box);
