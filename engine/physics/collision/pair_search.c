#include "physics/collision/pair_search.h"

#include "physics/collision/node_test.h"
#include "physics/common/lanes.h"

enum { BATCH = 64 };

typedef int32_t Words __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct PairSearch {
    const Tree *tree;
    Pairs *pairs;
    size_t work, work_limit, pair_limit;
} PairSearch;

static inline bool is_over_budget(const PairSearch *search) {
    return search->work > search->work_limit || search->pairs->count > search->pair_limit;
}

#define PARTNERS(roles)                                                                           \
    (TREE_MOVING | ((roles)&TREE_MOVING ? TREE_ANY : 0) | ((roles)&TREE_STATIC ? TREE_SOFT : 0) | \
     ((roles)&TREE_SOFT ? TREE_STATIC : 0))
#define FOUR_PARTNERS(first) \
    PARTNERS(first), PARTNERS((first) + 1), PARTNERS((first) + 2), PARTNERS((first) + 3)
static const uint32_t partner_roles[TREE_ANY + 1] = {FOUR_PARTNERS(0), FOUR_PARTNERS(4), FOUR_PARTNERS(8),
                                                     FOUR_PARTNERS(12)};

/* A lane as a query for those that it can pair with: see TreeRole. */
static inline Lane lane_query(const TreeNode *node, size_t lane) {
    Lane probe = node_lane(node, lane);
    probe.filter.roles = partner_roles[probe.filter.roles];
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
    pairs[0] = *(const Words *)(lanes_in_set + 8 * lanes) + first;
    pairs[1] = *(const Words *)(lanes_in_set + 8 * lanes + 4) + first;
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

size_t FOR_THESE_LANES(pair_search)(const Tree *tree, Pairs *pairs, size_t pair_limit, size_t work_limit) {
    PairSearch search = {tree, pairs, 0, work_limit, pair_limit};
    Pair probes[TREE_WIDTH + 1];
    pairs->count = 0;
    run_probes(&search, tree->top_level, probes, append_lanes(probes, 0, 0xffU, 0, 0));
    return search.work;
}
