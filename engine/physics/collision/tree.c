#include "physics/collision/tree.h"

#include "base/random.h"

static const Lane nothing = {INFINITY, INFINITY, -INFINITY, -INFINITY, {0, 0, 0}};

static void lay_out_levels(Tree *tree, size_t count) {
    size_t width = count ? count : 1;
    tree->top_level = -1;
    do {
        width = (width + TREE_WIDTH - 1) / TREE_WIDTH;
        tree->top_level++;
        tree->level_start[tree->top_level + 1] = tree->level_start[tree->top_level] + width;
    } while (width > 1);
    array_resize(&tree->nodes, tree->level_start[tree->top_level + 1]);
}

/* Only the lanes past the last item of each level need be emptied: the others are set, and then refitted. */
static void empty_spare_lanes(Tree *tree, size_t count) {
    for (int level = 0; level <= tree->top_level; level++) {
        size_t nodes = tree->level_start[level + 1] - tree->level_start[level];
        for (size_t place = count; place < nodes * TREE_WIDTH; place++)
            node_set_lane(tree_node(tree, level, nodes - 1), place % TREE_WIDTH, nothing);
        count = nodes;
    }
}

void tree_resize(Tree *tree, Storage *storage, size_t count) {
    size_t in_order = tree->is_sorted ? 0 : tree->item_at.count;
    storage_clear(storage, &tree->nodes);
    storage_clear(storage, &tree->item_at);
    storage_clear(storage, &tree->place_of);
    storage_clear(storage, &tree->leaves);
    sorter_clear(&tree->sorter, storage);
    lay_out_levels(tree, count);
    empty_spare_lanes(tree, count);
    array_resize(&tree->item_at, count);
    array_resize(&tree->place_of, count);
    for (size_t i = in_order; i < count; i++) tree->item_at.items[i] = tree->place_of.items[i] = (uint32_t)i;
    tree->is_sorted = false;
    tree->upkeep.disordered = tree->upkeep.wants_order;
}

void tree_renumber(Tree *tree, Storage *storage, const uint32_t *new_item, size_t count) {
    if (!tree->is_sorted || !tree->upkeep.wants_order) {
        tree_resize(tree, storage, count);
        return;
    }
    size_t former_count = tree->item_at.count, place = 0;
    array_reserve(&tree->item_at, count + 1);
    array_resize(&tree->place_of, count);
    uint32_t *item_at = tree->item_at.items, *place_of = tree->place_of.items;
    for (size_t item = 0; item < count; item++) place_of[item] = NONE;
    for (size_t i = 0; i < former_count; i++) {
        uint32_t item = new_item[item_at[i]];
        if (item < count) place_of[item_at[place] = item] = (uint32_t)place, place++;
    }
    for (uint32_t item = 0; place < count; item++)
        if (place_of[item] == NONE) place_of[item_at[place] = item] = (uint32_t)place, place++;
    tree->item_at.count = count;
    lay_out_levels(tree, count);
    empty_spare_lanes(tree, count);
}

static inline float lower(float a, float b) {
    return a < b ? a : b;
}

static inline float higher(float a, float b) {
    return a > b ? a : b;
}

/* Combines eight lanes pairwise, which keeps the chain of dependent instructions short. */
#define FOLD(combine, v)                                               \
    combine(combine(combine((v)[0], (v)[4]), combine((v)[2], (v)[6])), \
            combine(combine((v)[1], (v)[5]), combine((v)[3], (v)[7])))

static inline uint32_t any_bits(const uint32_t *lanes) {
    uint32_t bits = 0;
    for (int i = 0; i < TREE_WIDTH; i++) bits |= lanes[i];
    return bits;
}

static inline Lane node_bounds(const TreeNode *node) {
    Filter filter = {any_bits(node->layer), any_bits(node->mask), any_bits(node->roles)};
    float left = FOLD(lower, node->left), top = FOLD(lower, node->top);
    return (Lane){left, top, FOLD(higher, node->right), FOLD(higher, node->bottom), filter};
}

void tree_refit(Tree *tree) {
    for (int level = 0; level < tree->top_level; level++) {
        const TreeNode *children = tree_node(tree, level, 0);
        TreeNode *parents = tree_node(tree, level + 1, 0);
        size_t count = (size_t)(parents - children);
        for (size_t i = 0; i < count; i++)
            node_set_lane(&parents[i / TREE_WIDTH], i % TREE_WIDTH, node_bounds(&children[i]));
    }
}

static Lane lane_at(const Tree *tree, int level, size_t place) {
    return node_lane(tree_node(tree, level, place / TREE_WIDTH), place % TREE_WIDTH);
}

static inline bool lane_covers(Lane a, Lane b) {
    return (a.left <= b.left) & (a.top <= b.top) & (a.right >= b.right) & (a.bottom >= b.bottom) &
           !((b.filter.layer & ~a.filter.layer) | (b.filter.mask & ~a.filter.mask) |
             (b.filter.roles & ~a.filter.roles));
}

void tree_update(Tree *tree, size_t item, Box box, Filter filter) {
    tree_set(tree, item, box, filter);
    Lane lane = lane_of(box, filter);
    size_t place = tree->place_of.items[item];
    for (int level = 1; level <= tree->top_level; level++) {
        place /= TREE_WIDTH;
        if (lane_covers(lane_at(tree, level, place), lane)) return;
        node_set_lane(tree_node(tree, level, place / TREE_WIDTH), place % TREE_WIDTH,
                      node_bounds(tree_node(tree, level - 1, place)));
    }
}

bool tree_covers(const Tree *tree, size_t item, Box box) {
    Lane leaf = lane_at(tree, 0, tree->place_of.items[item]);
    return lane_covers(leaf, lane_of(box, leaf.filter));
}

/* Items of one class share leaves. One that is static, soft, far larger than the rest, or masked from its own
 * layer would loosen the bounds and filters of nodes that it shared with others. */
static uint64_t class_of(Lane lane) {
    Filter filter = lane.filter;
    if (!filter.roles) return UINT8_MAX;
    float size = higher(lane.right - lane.left, lane.bottom - lane.top);
    uint64_t size_class = (size > 0x1p7F) + (size > 0x1p11F) + (size > 0x1p15F);
    uint64_t layers = filter.roles & TREE_SOFT ? 30
                      : filter.layer & filter.mask
                          ? 0
                          : 1 + random_mix((uint64_t)filter.layer << 32 | filter.mask) % 29;
    return layers << 3 | (filter.roles & TREE_MOVING) << 2 | size_class;
}

/* How far along a Hilbert curve a cell lies. Neighbours on the curve are neighbours in space. */
static inline uint32_t curve_index(uint32_t x, uint32_t y, int bits) {
    uint32_t index = 0;
    for (int bit = bits - 1; bit >= 0; bit--) {
        uint32_t right = 0 - (x >> bit & 1), down = 0 - (y >> bit & 1);
        index = index << 2 | ((right & 3) ^ (down & 1));
        uint32_t turn = ((x ^ y) ^ right) & ~down;
        x ^= turn;
        y ^= turn;
    }
    return index;
}

typedef struct Grid {
    Vector origin, scale;
} Grid;

static Vector corner_sum(Lane lane) {
    return (Vector){(double)lane.left + lane.right, (double)lane.top + lane.bottom};
}

/* A grid over the items' centres whose cells have the items' mean proportions. Its scale is 0 if they all
 * lie on one spot. */
static Grid fit_grid(const Lane *leaves, const Keyed *entries, size_t count, int bits) {
    Box span = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    Vector size = {1, 1};
    for (size_t i = 0; i < count; i++) {
        Lane lane = leaves[entries[i].item];

        span = box_union(span, point_box(corner_sum(lane)));
        size = plus(size, (Vector){(double)lane.right - lane.left, (double)lane.bottom - lane.top});
    }
    double side = greater((span.right - span.left) / size.x, (span.bottom - span.top) / size.y);
    double cells = side > 0 && side < INFINITY ? ((1 << bits) - 0.5) / side : 0;
    return (Grid){{span.left, span.top}, {cells / size.x, cells / size.y}};
}

static void sort_along_curve(Sorter *sorter, const Lane *leaves, size_t first, size_t count);

/* Sorts each run of equal keys on a finer grid of its own, so no layout is too uneven. */
static void refine_runs(Sorter *sorter, const Lane *leaves, size_t first, size_t count) {
    const Keyed *entries = sorter->entries.items;
    for (size_t start = first, end = first; start < first + count; start = end) {
        while (end < first + count && entries[end].key == entries[start].key) end++;
        if (end - start > TREE_WIDTH && leaves[entries[start].item].filter.roles)
            sort_along_curve(sorter, leaves, start, end - start);
    }
}

static void sort_along_curve(Sorter *sorter, const Lane *leaves, size_t first, size_t count) {
    Keyed *entries = sorter->entries.items + first;
    int bits = count <= 128 ? 4 : count <= 32768 ? 8 : 12;
    Grid grid = fit_grid(leaves, entries, count, bits);
    if (grid.scale.x == 0) return;
    for (size_t i = 0; i < count; i++) {
        Vector at = minus(corner_sum(leaves[entries[i].item]), grid.origin);
        entries[i].key = curve_index((uint32_t)(at.x * grid.scale.x), (uint32_t)(at.y * grid.scale.y), bits);
    }
    sorter_sort_range(sorter, first, count);
    refine_runs(sorter, leaves, first, count);
}

void tree_sort(Tree *tree) {
    Sorter *sorter = &tree->sorter;
    size_t count = tree->place_of.count;
    array_resize(&tree->leaves, count);
    Lane *leaves = tree->leaves.items;
    array_resize(&sorter->entries, count);
    for (uint32_t item = 0; item < count; item++) {
        leaves[item] = lane_at(tree, 0, tree->place_of.items[item]);
        sorter->entries.items[item] = (Keyed){class_of(leaves[item]), item};
    }
    sorter_sort(sorter);
    refine_runs(sorter, leaves, 0, count);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t item = sorter->entries.items[place].item;
        tree->item_at.items[place] = item;
        tree->place_of.items[item] = place;
        node_set_lane(tree_node(tree, 0, place / TREE_WIDTH), place % TREE_WIDTH, leaves[item]);
    }
    tree->is_sorted = true;
    tree->upkeep = (TreeUpkeep){.wants_order = true, .best_work = tree->upkeep.best_work};
    tree_refit(tree);
}
