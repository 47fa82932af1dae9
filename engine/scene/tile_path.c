/* A move raises A*'s estimate of the whole way by one of a few amounts. Cells are expanded in order of their
 * estimates, so a plain queue for each amount is always sorted, and no priority queue is needed. */
#include "scene/tile_path.h"

/* Costs are whole numbers, so that ties are exact. */
#define STRAIGHT ((int64_t)1 << 32)
#define DIAGONAL INT64_C(6074001000)

/* With diagonals, and r the root of 2: 2 - r, 2r - 2, r, 2 and 2r. */
enum { RISE_LIMIT = 5 };

/* A cell to which a shortest way is known is SETTLED, and has the last move of that way. */
enum { SETTLED = 4, MOVE_SHIFT = 3 };

typedef struct Node {
    LatticePoint from_goal;
    int32_t index, move;
    int64_t estimate;
} Node;

typedef struct Queue {
    ARRAY(Node) nodes;
    size_t head;
    int64_t rise; /* 0 while it is unused. */
} Queue;

typedef enum Metric { METRIC_SQUARES, METRIC_DIAGONALS, METRIC_HEXAGONS } Metric;

typedef struct Search {
    TileWalls *walls;
    ARRAY(Node) ready; /* Settled, at the least estimate. The latest goes first, as it is the furthest on. */
    Queue queues[RISE_LIMIT];
    int32_t lowest, highest; /* Of the settled indices. */
} Search;

static inline int64_t least_cost(Metric metric, LatticePoint way) {
    int across = abs(way.u), down = abs(way.v);
    if (metric == METRIC_HEXAGONS) return (across + down + abs(way.u + way.v)) / 2 * STRAIGHT;
    if (metric == METRIC_SQUARES) return (across + down) * STRAIGHT;
    return abs(across - down) * STRAIGHT + lesser_int(across, down) * DIAGONAL;
}

static inline void settle(Search *search, Node node) {
    search->walls->cells[node.index] |= (uint8_t)(SETTLED | node.move << MOVE_SHIFT);
    search->lowest = lesser_int(search->lowest, node.index);
    search->highest = greater_int(search->highest, node.index);
    *array_push(&search->ready) = node;
}

static inline void defer(Search *search, Node node, int64_t rise) {
    Queue *queue = search->queues;
    while (queue->rise && queue->rise != rise) queue++;
    queue->rise = rise;
    *array_push(&queue->nodes) = node;
}

__attribute__((always_inline)) static inline void expand(Search *search, Metric metric) {
    Node node = search->ready.items[--search->ready.count];
    const int32_t *offsets = tile_walls_offsets(search->walls, node.index);
    int sides = metric == METRIC_HEXAGONS ? HEXAGON_SIDES : SQUARE_SIDES;
    int moves = metric == METRIC_DIAGONALS ? MOVE_LIMIT : sides;
    int64_t spent = node.estimate - least_cost(metric, node.from_goal);
    unsigned open = 0;
#pragma GCC unroll 8
    for (int move = 0; move < moves; move++) {
        if (move >= sides && lattice_diagonal_parts(move) & ~open) continue;
        int32_t index = node.index + offsets[move];
        unsigned cell = search->walls->cells[index];
        open |= (cell & WALLS_OPEN) << move;
        if ((cell & (WALLS_OPEN | SETTLED)) != WALLS_OPEN) continue;
        LatticePoint at = {node.from_goal.u + lattice_move(move).u, node.from_goal.v + lattice_move(move).v};
        Node next = {at, index, move, spent + (move < sides ? STRAIGHT : DIAGONAL) + least_cost(metric, at)};
        if (next.estimate == node.estimate)
            settle(search, next);
        else
            defer(search, next, next.estimate - node.estimate);
    }
}

static void settle_from(Search *search, Queue *queue, int64_t estimate) {
    Node *nodes = queue->nodes.items;
    for (; queue->head < queue->nodes.count && nodes[queue->head].estimate == estimate; queue->head++)
        if (!(search->walls->cells[nodes[queue->head].index] & SETTLED)) settle(search, nodes[queue->head]);
    if (queue->head * 2 <= queue->nodes.count) return;
    queue->nodes.count -= queue->head;
    memmove(nodes, nodes + queue->head, queue->nodes.count * sizeof *nodes);
    queue->head = 0;
}

/* Settles the deferred nodes of the least estimate. False if there are none. */
static bool advance(Search *search) {
    int64_t least = INT64_MAX;
    for (const Queue *queue = search->queues; queue < search->queues + RISE_LIMIT; queue++)
        if (queue->head < queue->nodes.count && queue->nodes.items[queue->head].estimate < least)
            least = queue->nodes.items[queue->head].estimate;
    for (int i = 0; i < RISE_LIMIT; i++) settle_from(search, &search->queues[i], least);
    return least != INT64_MAX;
}

__attribute__((always_inline)) static inline bool reach(Search *search, Metric metric, int32_t goal) {
    while (!(search->walls->cells[goal] & SETTLED)) {
        if (search->ready.count)
            expand(search, metric);
        else if (!advance(search))
            return false;
    }
    return true;
}

static int32_t previous(const TileWalls *walls, int32_t index) {
    return index + tile_walls_offsets(walls, index)[(walls->cells[index] >> MOVE_SHIFT) ^ 1];
}

static void trace(const TileWalls *walls, int32_t start, int32_t goal, CellList *way) {
    size_t count = way->count + 1;
    for (int32_t index = goal; index != start; index = previous(walls, index)) count++;
    array_resize(way, count);
    for (int32_t index = goal;; index = previous(walls, index)) {
        way->items[--count] = tile_walls_place(walls, index);
        if (index == start) break;
    }
}

static void finish(Search *search) {
    uint8_t *cells = search->walls->cells;
    for (int32_t index = search->lowest / 8 * 8; index <= search->highest; index += 8) {
        uint64_t word = 0;
        memcpy(&word, cells + index, sizeof word);
        word &= 0x0101010101010101U * (WALLS_OPEN | WALLS_ODD);
        memcpy(cells + index, &word, sizeof word);
    }
    array_free(&search->ready);
    for (int i = 0; i < RISE_LIMIT; i++) array_free(&search->queues[i].nodes);
}

static bool is_within_frame(const TileWalls *walls, int32_t index) {
    int32_t column = index % walls->width, row = index / walls->width;
    return column > 0 && row > 0 && column < walls->width - 1 && row < walls->height - 1;
}

void tile_path_find(TileWalls *walls, const TileLayout *layout, CellPlace start, CellPlace goal,
                    bool diagonals, bool into_wall, CellList *way) {
    int32_t first = tile_walls_index(walls, start), last = tile_walls_index(walls, goal);
    bool ends_in_wall = !tile_walls_is_open(walls, last);
    if (!tile_walls_is_open(walls, first) || (ends_in_wall && !(into_wall && is_within_frame(walls, last))))
        return;
    walls->cells[last] |= WALLS_OPEN;
    Metric metric = layout->hexagonal ? METRIC_HEXAGONS : diagonals ? METRIC_DIAGONALS : METRIC_SQUARES;
    LatticePoint from = lattice_point(layout, start), to = lattice_point(layout, goal);
    LatticePoint from_goal = {from.u - to.u, from.v - to.v};
    Search search = {.walls = walls, .lowest = first, .highest = first};
    settle(&search, (Node){from_goal, first, 0, least_cost(metric, from_goal)});
    /* Each call is compiled for its own metric. */
    bool is_found = metric == METRIC_SQUARES     ? reach(&search, METRIC_SQUARES, last)
                    : metric == METRIC_DIAGONALS ? reach(&search, METRIC_DIAGONALS, last)
                                                 : reach(&search, METRIC_HEXAGONS, last);
    if (is_found) trace(walls, first, last, way);
    finish(&search);
    if (ends_in_wall) walls->cells[last] ^= WALLS_OPEN;
}
