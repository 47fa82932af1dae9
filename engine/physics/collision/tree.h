/* The broad phase: a bounding tree with eight children a node, each tested at once. Items are numbered from
 * 0. Their order in the leaves lasts from step to step, so keeping the tree costs one pass of refitting;
 * they are sorted again when searches have grown slow. A node also knows its items' layers, masks and roles,
 * so a crowd that cannot meet is dismissed whole. Boxes are rounded to floats, which keeps their order:
 * boxes that touch are always found, and a few that nearly do may be. */
#pragma once

#include "physics/common/sort.h"
#include "physics/common/vector.h"

enum { TREE_WIDTH = 8, TREE_LEVEL_LIMIT = 11 };

typedef enum TreeRole {
    TREE_MOVING = 1, /* Of a pair, one at least must be. */
    TREE_STATIC = 2,
    TREE_ANCHORED = 4, /* It is solid, and nothing pushes it. */
    TREE_ANY = TREE_MOVING | TREE_STATIC | TREE_ANCHORED,
} TreeRole;

/* What an item is or, in a query, what the asker is and which roles it seeks. */
typedef struct Filter {
    uint32_t layer, mask, roles;
} Filter;

typedef struct TreeNode {
    float left[TREE_WIDTH], top[TREE_WIDTH], right[TREE_WIDTH], bottom[TREE_WIDTH];
    uint32_t layer[TREE_WIDTH], mask[TREE_WIDTH], roles[TREE_WIDTH];
} TreeNode;

/* Zeroed, it is empty. */
typedef struct Tree {
    ARRAY(TreeNode) nodes; /* Level after level, from the leaves up. */
    size_t level_start[TREE_LEVEL_LIMIT + 1];
    int top_level;
    ARRAY(uint32_t) item_at, place_of;
    bool all_meet;    /* A hint from the owner: no layer or mask, of an item or a query, excludes another. */
    bool wants_order; /* The items' own order has proved too slow. */
    bool disordered;  /* It wants order, and has been resized since. */
    size_t best_work, wasted_work; /* Node tests of a search just after sorting, and those in excess since. */
} Tree;

typedef struct Pair {
    uint32_t a, b;
} Pair;

typedef ARRAY(Pair) Pairs;

void tree_free(Tree *tree);

/* Makes room for `count` items, which meet nothing until they are set. */
void tree_resize(Tree *tree, size_t count);

/* Sets a leaf alone: refit before searching. */
static inline void tree_set(Tree *tree, size_t item, Box box, Filter filter) {
    uint32_t place = tree->place_of.items[item], lane = place % TREE_WIDTH;
    TreeNode *leaf = &tree->nodes.items[place / TREE_WIDTH];
    leaf->left[lane] = (float)box.left;
    leaf->top[lane] = (float)box.top;
    leaf->right[lane] = (float)box.right;
    leaf->bottom[lane] = (float)box.bottom;
    leaf->layer[lane] = filter.layer;
    leaf->mask[lane] = filter.mask;
    leaf->roles[lane] = filter.roles;
}

void tree_refit(Tree *tree);

/* Puts neighbours in the same leaves, and refits. */
void tree_sort(Tree *tree, Sorter *sorter);

/* Sets a leaf, and grows the nodes above it to fit. */
void tree_update(Tree *tree, size_t item, Box box, Filter filter);

bool tree_covers(const Tree *tree, size_t item, Box box);

/* Refits, and appends each pair of items that meet. False, with the list as it was, past `limit` pairs. */
bool tree_find_pairs(Tree *tree, Sorter *sorter, Pairs *pairs, size_t limit);

/* Returns false to end the query. */
typedef bool TreeVisitor(void *context, uint32_t item);

/* Visits the items that touch the box, beginning with those stored nearest to the item `start`. Returns how
 * many nodes it tested. */
size_t tree_query(const Tree *tree, size_t start, Box box, Filter filter, TreeVisitor *visit, void *context);

/* Returns the share of the ray that is still of interest. */
typedef double TreeTracer(void *context, uint32_t item);

/* Visits the items that a ray may cross, roughly the nearest first. Returns how many nodes it tested. */
size_t tree_trace(const Tree *tree, Vector from, Vector travel, Filter filter, TreeTracer *visit,
                  void *context);
