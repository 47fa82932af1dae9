/* Searching the tree: for all pairs, within a box, and along a ray. */
#include "physics/tree_node.h"

/* About how many node tests cost as much as sorting one item, and the fewest items worth sorting. */
enum { SORT_WORK = 3, WORTH_SORTING = 64 };

typedef struct PairSearch {
    const Tree *tree;
    Pairs *pairs;
    size_t work, work_limit, pair_limit;
} PairSearch;

static inline bool is_spent(const PairSearch *search) {
    return search->work > search->work_limit || search->pairs->count > search->pair_limit;
}

/* A lane, seeking those that it can pair with. */
static inline Probe seeker(const TreeNode *node, size_t lane) {
    Probe probe = node_lane(node, lane);
    probe.filter.roles = TREE_MOVING | (probe.filter.roles & TREE_MOVING) * TREE_ANCHORED;
    return probe;
}

static inline unsigned lanes_after(size_t lane) {
    return 0xfeU << lane;
}

/* Pairs the given lanes of one leaf with the lanes of another or, in one leaf, with the later ones. */
static inline void pair_leaves(PairSearch *search, size_t a, unsigned lanes, size_t b) {
    const Tree *tree = search->tree;
    const TreeNode *leaf_a = &tree->nodes.items[a], *leaf_b = &tree->nodes.items[b];
    uint64_t hits = 0;
    while (lanes) {
        size_t lane = take_lane(&lanes);
        unsigned found = node_test(tree, leaf_b, seeker(leaf_a, lane)) & (a == b ? lanes_after(lane) : 0xffU);
        hits |= (uint64_t)found << (lane * TREE_WIDTH);
        search->work++;
    }
    array_reserve(search->pairs, search->pairs->count + (size_t)TREE_WIDTH * TREE_WIDTH);
    for (; hits; hits &= hits - 1) {
        size_t bit = (size_t)__builtin_ctzll(hits);
        search->pairs->items[search->pairs->count++] =
            (Pair){tree->item_at.items[a * TREE_WIDTH + bit / TREE_WIDTH],
                   tree->item_at.items[b * TREE_WIDTH + bit % TREE_WIDTH]};
    }
}

/* The same for two nodes of a higher level. Within one node, a lane is also paired with itself. */
static void pair_nodes(PairSearch *search, int level, size_t a, unsigned lanes, size_t b) {
    const TreeNode *node_a = tree_node(search->tree, level, a), *node_b = tree_node(search->tree, level, b);
    while (lanes && !is_spent(search)) {
        size_t lane = take_lane(&lanes), child_a = a * TREE_WIDTH + lane;
        Probe probe = seeker(node_a, lane);
        unsigned hits = node_test(search->tree, node_b, probe) & (a == b ? 0xffU << lane : 0xffU);
        search->work++;
        while (hits) {
            size_t child_b = b * TREE_WIDTH + take_lane(&hits);
            unsigned near = node_test(search->tree, tree_node(search->tree, level - 1, child_b), probe);
            search->work++;
            if (level == 1)
                pair_leaves(search, child_b, near, child_a);
            else
                pair_nodes(search, level - 1, child_b, near, child_a);
        }
    }
}

static PairSearch search_pairs(const Tree *tree, Pairs *pairs, size_t pair_limit, size_t work_limit) {
    PairSearch search = {tree, pairs, 0, work_limit, pair_limit};
    if (tree->top_level == 0)
        pair_leaves(&search, 0, (1U << tree->item_at.count) - 1, 0);
    else
        pair_nodes(&search, tree->top_level, 0, 0xffU, 0);
    return search;
}

/* Searches the leaves in the order they have. False, having found nothing, if sorting would be quicker. */
static bool search_as_ordered(Tree *tree, Pairs *pairs, size_t pair_limit) {
    size_t count = tree->item_at.count, first = pairs->count;
    if (count >= WORTH_SORTING && (tree->disordered || tree->wasted_work > SORT_WORK * count)) return false;
    tree_refit(tree);
    size_t limit = count < WORTH_SORTING ? SIZE_MAX : 2 * tree->best_work + 2 * count;
    size_t work = search_pairs(tree, pairs, pair_limit, limit).work;
    size_t fair = tree->best_work > count / 2 ? tree->best_work : count / 2;
    if (work > fair) tree->wasted_work += work - fair;
    if (work <= limit && pairs->count <= pair_limit) return true;
    pairs->count = first;
    return false;
}

bool tree_find_pairs(Tree *tree, Sorter *sorter, Pairs *pairs, size_t limit) {
    size_t first = pairs->count;
    if (search_as_ordered(tree, pairs, first + limit)) return true;
    tree_sort(tree, sorter);
    tree->best_work = search_pairs(tree, pairs, first + limit, SIZE_MAX).work;
    if (pairs->count <= first + limit) return true;
    pairs->count = first;
    tree->disordered = true;
    return false;
}

typedef struct BoxSearch {
    const Tree *tree;
    Probe probe;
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
    BoxSearch search = {tree, probe_of(box, filter), visit, context, 0};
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
    Vector from, travel, inverse;
    Filter filter;
    TreeTracer *visit;
    void *context;
    double reach;
    size_t work;
} RaySearch;

/* Narrows `span`, a range of shares of the ray, to those between two bounds that were rounded to floats. */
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
static size_t find_crossings(const RaySearch *ray, const TreeNode *node, Crossing crossings[TREE_WIDTH]) {
    Box start = {ray->from.x, ray->from.y, ray->from.x, ray->from.y};
    Box path = box_grown(box_swept(start, times(ray->travel, ray->reach)), 0x1p-20);
    size_t count = 0;
    for (unsigned lanes = node_test(ray->tree, node, probe_of(path, ray->filter)); lanes;) {
        size_t lane = take_lane(&lanes);
        Vector span = {0, ray->reach};
        clip_ray(&span, node->left[lane], node->right[lane], ray->from.x, ray->inverse.x);
        clip_ray(&span, node->top[lane], node->bottom[lane], ray->from.y, ray->inverse.y);
        if (span.x > span.y) continue;
        size_t place = count++;
        for (; place > 0 && crossings[place - 1].entry > span.x; place--)
            crossings[place] = crossings[place - 1];
        crossings[place] = (Crossing){span.x, lane};
    }
    return count;
}

static void trace_node(RaySearch *ray, int level, size_t index) {
    Crossing crossings[TREE_WIDTH];
    size_t count = find_crossings(ray, tree_node(ray->tree, level, index), crossings);
    ray->work++;
    for (size_t i = 0; i < count && crossings[i].entry <= ray->reach; i++) {
        size_t child = index * TREE_WIDTH + crossings[i].lane;
        if (level == 0)
            ray->reach = ray->visit(ray->context, ray->tree->item_at.items[child]);
        else
            trace_node(ray, level - 1, child);
    }
}

/* 0 for a ray that is as good as parallel to the axis, which its bounds alone then judge. */
static double inverse_of(double travel) {
    return fabs(travel) > 0x1p-40 ? 1 / travel : 0;
}

size_t tree_trace(const Tree *tree, Vector from, Vector travel, Filter filter, TreeTracer *visit,
                  void *context) {
    if (tree->place_of.count == 0) return 0;
    RaySearch ray = {tree,    from, travel, {inverse_of(travel.x), inverse_of(travel.y)}, filter, visit,
                     context, 1,    0};
    trace_node(&ray, tree->top_level, 0);
    return ray.work;
}
