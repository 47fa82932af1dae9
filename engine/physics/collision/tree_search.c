#include "physics/collision/tree_search.h"

#include "physics/collision/node_test.h"
#include "physics/collision/pair_search.h"
#include "physics/common/lanes.h"

/* About how many node tests cost as much as sorting one item, and the fewest items worth sorting. */
enum { SORT_WORK = 3, WORTH_SORTING = 64 };

static size_t search_pairs(const Tree *tree, Pairs *pairs, size_t pair_limit, size_t work_limit) {
    return UP_TO_8_LANES(pair_search)(tree, pairs, pair_limit, work_limit);
}

/* Searches the leaves in the order they have. False if it gave up, since sorting would be quicker. */
static bool search_as_ordered(Tree *tree, Pairs *pairs, size_t pair_limit) {
    TreeUpkeep *upkeep = &tree->upkeep;
    size_t count = tree->item_at.count;
    if (count >= WORTH_SORTING && (upkeep->disordered || upkeep->wasted_work > SORT_WORK * count))
        return false;
    tree_refit(tree);
    size_t limit = count < WORTH_SORTING ? SIZE_MAX : 2 * upkeep->best_work + 2 * count;
    size_t work = search_pairs(tree, pairs, pair_limit, limit);
    size_t fair = upkeep->best_work > count / 2 ? upkeep->best_work : count / 2;
    /* Leaves in the items' own order are set much faster, which makes up for some searching. */
    if (!tree->is_sorted) fair += count;
    if (work > fair) upkeep->wasted_work += work - fair;
    return work <= limit && pairs->count <= pair_limit;
}

bool tree_find_pairs(Tree *tree, Pairs *pairs, size_t limit) {
    if (search_as_ordered(tree, pairs, limit)) return true;
    tree_sort(tree);
    tree->upkeep.best_work = search_pairs(tree, pairs, limit, SIZE_MAX);
    if (pairs->count <= limit) return true;
    pairs->count = 0;
    tree->upkeep.disordered = true;
    return false;
}

typedef struct BoxSearch {
    const Tree *tree;
    Lane probe;
    TreeVisitor *visit;
    void *context;
    size_t work;
} BoxSearch;

static bool search_lanes(BoxSearch *search, int level, size_t index, unsigned lanes) {
    while (lanes) {
        size_t child = index * TREE_WIDTH + take_lane(&lanes);
        if (level == 0) {
            if (!search->visit(search->context, search->tree->item_at.items[child])) return false;
            continue;
        }
        unsigned below = node_test(search->tree, tree_node(search->tree, level - 1, child), search->probe);
        search->work++;
        if (below && !search_lanes(search, level - 1, child, below)) return false;
    }
    return true;
}

size_t tree_query(const Tree *tree, size_t start, Box box, Filter filter, TreeVisitor *visit, void *context) {
    if (tree->place_of.count == 0) return 0;
    BoxSearch search = {tree, lane_of(box, filter), visit, context, 0};
    size_t place = tree->place_of.items[start];
    for (int level = 0; level <= tree->top_level; level++, place /= TREE_WIDTH) {
        unsigned lanes = node_test(tree, tree_node(tree, level, place / TREE_WIDTH), search.probe);
        if (level > 0) lanes &= ~(1U << place % TREE_WIDTH);
        if (lanes && !search_lanes(&search, level, place / TREE_WIDTH, lanes)) break;
    }
    return search.work;
}

typedef struct RaySearch {
    const Tree *tree;
    const Ray *ray;
    Vector inverse;
    Filter filter;
    TreeVisitor *visit;
    void *context;
    size_t work;
} RaySearch;

/* Narrows `span`, a range of fractions of the ray, to between two bounds, padded for their rounding. */
static inline void clip_ray(Vector *span, double low, double high, double from, double inverse) {
    if (inverse == 0) return;
    double padding = (fabs(low) + fabs(high) + fabs(from)) * 0x1p-23 + 0x1p-20;
    double a = (low - padding - from) * inverse, b = (high + padding - from) * inverse;
    *span = (Vector){greater(span->x, lesser(a, b)), lesser(span->y, greater(a, b))};
}

typedef struct Crossing {
    double entry;
    size_t lane;
} Crossing;

/* The lanes that the ray crosses, in the order that it enters them. */
static size_t find_crossings(const RaySearch *search, const TreeNode *node, Crossing *crossings) {
    const Ray *ray = search->ray;
    Box path = box_grown(box_swept(point_box(ray->from), times(ray->travel, ray->max_fraction)), 0x1p-20);
    size_t count = 0;
    for (unsigned lanes = node_test(search->tree, node, lane_of(path, search->filter)); lanes;) {
        size_t lane = take_lane(&lanes);
        Vector span = {0, ray->max_fraction};
        clip_ray(&span, node->left[lane], node->right[lane], ray->from.x, search->inverse.x);
        clip_ray(&span, node->top[lane], node->bottom[lane], ray->from.y, search->inverse.y);
        if (span.x > span.y) continue;
        size_t place = count++;
        for (; place > 0 && crossings[place - 1].entry > span.x; place--)
            crossings[place] = crossings[place - 1];
        crossings[place] = (Crossing){span.x, lane};
    }
    return count;
}

static void cast_through_node(RaySearch *search, int level, size_t index) {
    Crossing crossings[TREE_WIDTH];
    size_t count = find_crossings(search, tree_node(search->tree, level, index), crossings);
    search->work++;
    for (size_t i = 0; i < count && crossings[i].entry <= search->ray->max_fraction; i++) {
        size_t child = index * TREE_WIDTH + crossings[i].lane;
        if (level == 0)
            search->visit(search->context, search->tree->item_at.items[child]);
        else
            cast_through_node(search, level - 1, child);
    }
}

/* 0 for a ray that is as good as parallel to the axis, which its bounds alone then judge. */
static double inverse_of(double travel) {
    return fabs(travel) > 0x1p-40 ? 1 / travel : 0;
}

size_t tree_cast_ray(const Tree *tree, const Ray *ray, Filter filter, TreeVisitor *visit, void *context) {
    if (tree->place_of.count == 0) return 0;
    Vector inverse = {inverse_of(ray->travel.x), inverse_of(ray->travel.y)};
    RaySearch search = {tree, ray, inverse, filter, visit, context, 0};
    cast_through_node(&search, tree->top_level, 0);
    return search.work;
}
