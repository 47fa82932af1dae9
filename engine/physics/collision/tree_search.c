#include "physics/collision/tree_search.h"

/* About how many node tests cost as much as sorting one item, and the fewest items worth sorting. */
enum { SORT_WORK = 3, WORTH_SORTING = 64 };

enum { BATCH = 64 };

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

/* A bit for each lane that touches the probe, meets its layer and mask, and has one of its roles. */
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

typedef struct PairSearch {
    const Tree *tree;
    Pairs *pairs;
    size_t work, work_limit, pair_limit;
} PairSearch;

static inline bool is_over_budget(const PairSearch *search) {
    return search->work > search->work_limit || search->pairs->count > search->pair_limit;
}

/* A lane as a query for those that it can pair with: anything if it moves, and otherwise what does. */
static inline Lane lane_query(const TreeNode *node, size_t lane) {
    Lane probe = node_lane(node, lane);
    probe.filter.roles = TREE_MOVING | (probe.filter.roles & TREE_MOVING) * TREE_ANY;
    return probe;
}

/* For each set of four lanes, those lanes as the first halves of four pairs. */
#define SPREAD(a, b, c, d) a, 0, b, 0, c, 0, d, 0
static const int32_t lanes_in_set[16 * 8] = {
    SPREAD(0, 0, 0, 0), SPREAD(0, 0, 0, 0), SPREAD(1, 0, 0, 0), SPREAD(0, 1, 0, 0),
    SPREAD(2, 0, 0, 0), SPREAD(0, 2, 0, 0), SPREAD(1, 2, 0, 0), SPREAD(0, 1, 2, 0),
    SPREAD(3, 0, 0, 0), SPREAD(0, 3, 0, 0), SPREAD(1, 3, 0, 0), SPREAD(0, 1, 3, 0),
    SPREAD(2, 3, 0, 0), SPREAD(0, 2, 3, 0), SPREAD(1, 2, 3, 0), SPREAD(0, 1, 2, 3),
};

INLINED size_t append_half(Pair *list, size_t count, unsigned lanes, Words first) {
    Words *pairs = (Words *)(void *)(list + count);
    pairs[0] = WORDS(lanes_in_set + 8 * lanes) + first;
    pairs[1] = WORDS(lanes_in_set + 8 * lanes + 4) + first;
    return count + (0x4332322132212110U >> lanes * 4 & 7); /* The size of each set. */
}

/* Writes a pair for each lane of a set, without a branch, and returns the new count. The list must have
 * room for all eight. */
INLINED size_t append_lanes(Pair *list, size_t count, unsigned lanes, uint32_t node, uint32_t partner) {
    int32_t place = (int32_t)(node * TREE_WIDTH);
    Words first = {place, (int32_t)partner, place, (int32_t)partner};
    count = append_half(list, count, lanes & 15, first);
    return append_half(list, count, lanes >> 4, first + (Words){4, 0, 4, 0});
}

/* The lanes of one node that may meet the lane at a place of the same level. In its own node it meets later
 * lanes only and, above the leaves, itself. */
INLINED unsigned partners_of(const Tree *tree, const TreeNode *nodes, int level, Pair probe) {
    uint32_t node = probe.a / TREE_WIDTH, lane = probe.a % TREE_WIDTH;
    unsigned allowed = 0xffU << (node == probe.b) * (lane + (level == 0));
    return node_test(tree, &nodes[probe.b], lane_query(&nodes[node], lane)) & allowed;
}

static void pair_leaves(PairSearch *search, Pair *probes, size_t count) {
    const Tree *tree = search->tree;
    uint8_t hits[BATCH * TREE_WIDTH];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        Pair probe = probes[i];
        unsigned lanes = partners_of(tree, tree->nodes.items, 0, probe);
        probes[kept] = probe;
        hits[kept] = (uint8_t)lanes;
        kept += lanes != 0;
    }
    Pairs *pairs = search->pairs;
    array_reserve(pairs, pairs->count + kept * TREE_WIDTH);
    const uint32_t *items = tree->item_at.items;
    for (size_t i = 0; i < kept; i++)
        for (unsigned lanes = hits[i]; lanes;)
            pairs->items[pairs->count++] =
                (Pair){items[probes[i].a], items[(size_t)probes[i].b * TREE_WIDTH + take_lane(&lanes)]};
}

static void pair_nodes(PairSearch *search, int level, const Pair *nodes, size_t count);

/* A probe pairs a lane's place with a node of the same level. */
static void run_probes(PairSearch *search, int level, Pair *probes, size_t count) {
    search->work += count;
    if (level == 0) {
        pair_leaves(search, probes, count);
        return;
    }
    Pair children[BATCH + TREE_WIDTH];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        unsigned lanes = partners_of(search->tree, tree_node(search->tree, level, 0), level, probes[i]);
        found = append_lanes(children, found, lanes, probes[i].b, probes[i].a);
        if (found <= BATCH - TREE_WIDTH && i + 1 < count) continue;
        pair_nodes(search, level - 1, children, found);
        found = 0;
        if (is_over_budget(search)) return;
    }
}

/* Searches pairs of nodes whose bounds meet. Which lanes meet is too random for the branch predictor, so it
 * lists them without branches, and goes down a batch at a time. */
static void pair_nodes(PairSearch *search, int level, const Pair *nodes, size_t count) {
    const Tree *tree = search->tree;
    const TreeNode *own = tree_node(tree, level, 0), *parents = tree_node(tree, level + 1, 0);
    Pair probes[(BATCH + 1) * TREE_WIDTH];
    size_t found = 0;
    for (const Pair *pair = nodes; pair < nodes + count; pair++) {
        Lane bounds = lane_query(&parents[pair->b / TREE_WIDTH], pair->b % TREE_WIDTH);
        found = append_lanes(probes, found, node_test(tree, &own[pair->a], bounds), pair->a, pair->b);
    }
    search->work += count;
    run_probes(search, level, probes, found);
}

/* Returns how many nodes it tested. */
static size_t search_pairs(const Tree *tree, Pairs *pairs, size_t pair_limit, size_t work_limit) {
    PairSearch search = {tree, pairs, 0, work_limit, pair_limit};
    Pair probes[TREE_WIDTH + 1];
    pairs->count = 0;
    run_probes(&search, tree->top_level, probes, append_lanes(probes, 0, 0xffU, 0, 0));
    return search.work;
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
