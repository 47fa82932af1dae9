#include "scene/flow_field.h"

#include "base/random.h"

static size_t block_size(int32_t cells) {
    return 2 * (size_t)cells * sizeof(int32_t);
}

static void dispose(void *self) {
    FlowField *field = self;
    Store *store = object_store(field);
    heap_release(&store->heap, field->marks, block_size(field->size));
    store->field_bytes -= block_size(field->size);
    field->marks = field->reached = NULL;
    field->size = 0;
}

const ObjectClass flow_field_class = {
    .size = sizeof(FlowField),
    .state_end = offsetof(FlowField, walls),
    .defaults = &(const FlowField){.layer = NULL},
    .references = (const Reference[]){{offsetof(FlowField, layer), false}, {0, false}},
    .dispose = dispose,
};

static bool resize(FlowField *field, int32_t size) {
    Store *store = object_store(field);
    dispose(field);
    field->marks = heap_resize(&store->heap, NULL, 0, block_size(size));
    if (!field->marks) return false;
    store->field_bytes += block_size(size);
    field->reached = field->marks + size;
    field->size = size;
    return true;
}

bool flow_field_update(FlowField *field) {
    const TileWalls *walls = field->walls = tile_walls_of(field->layer);
    if (!walls) return false;
    int32_t size = walls->width * walls->height, goal = tile_walls_index(walls, field->goal);
    uint64_t digest = random_mix(walls->digest) + (uint64_t)goal;
    if (field->size == size && field->digest == digest) return true;
    bool reached_few = field->size == size && field->reached_count < size / 16;
    if (field->size != size && !resize(field, size)) return false;
    if (reached_few)
        for (int32_t i = 0; i < field->reached_count; i++) field->marks[field->reached[i]] = 0;
    else
        memset(field->marks, 0, (size_t)size * sizeof *field->marks);
    field->digest = digest;
    field->expanded_count = 0;
    field->reached[0] = goal;
    field->reached_count = field->marks[goal] = tile_walls_is_open(walls, goal);
    return true;
}

/* Whether a neighbour is new cannot be predicted, so it is worked in without a branch. The frame is never
 * reached, which leaves room for the store past the end of the list. */
__attribute__((always_inline)) static inline void spread(FlowField *field, int32_t until, int sides) {
    const TileWalls *walls = field->walls;
    int32_t *marks = field->marks, *reached = field->reached;
    ptrdiff_t head = field->expanded_count, tail = field->reached_count;
    while (head < tail && !marks[until]) {
        int32_t cell = reached[head++], further = marks[cell] + 1;
        const int32_t *offsets = tile_walls_offsets(walls, cell);
#pragma GCC unroll 6
        for (int move = 0; move < sides; move++) {
            int32_t next = cell + offsets[move], mark = marks[next];
            int32_t is_new = (mark == 0) & walls->cells[next] & WALLS_OPEN;
            marks[next] = mark | (further & -is_new);
            reached[tail] = next;
            tail += is_new;
        }
    }
    field->expanded_count = (int32_t)head;
    field->reached_count = (int32_t)tail;
}

static void search_until(FlowField *field, int32_t cell) {
    if (field->layer->layout.hexagonal)
        spread(field, cell, HEXAGON_SIDES);
    else
        spread(field, cell, SQUARE_SIDES);
}

int32_t flow_field_distance(FlowField *field, int32_t cell) {
    if (!field->marks[cell] && tile_walls_is_open(field->walls, cell)) search_until(field, cell);
    return field->marks[cell] - 1;
}

int32_t flow_field_count(FlowField *field) {
    search_until(field, WALLS_OUTSIDE);
    return field->reached_count;
}

int32_t flow_field_count_within(FlowField *field, int32_t distance) {
    int sides = lattice_sides(&field->layer->layout);
    int32_t count = 0;
    for (; count < field->reached_count; count++) {
        int32_t cell = field->reached[count], own = field->marks[cell] - 1;
        if (own > distance) break;
        const int32_t *offsets = tile_walls_offsets(field->walls, cell);
        for (int move = 0; move < sides && own < distance; move++)
            flow_field_distance(field, cell + offsets[move]);
    }
    return count;
}

static inline int32_t best_neighbour(FlowField *field, int32_t cell, bool away, bool diagonals) {
    int32_t distance = flow_field_distance(field, cell), change = away ? 1 : -1, best = cell;
    if (distance == FLOW_NO_WAY || distance + change < 0) return cell;
    const int32_t *offsets = tile_walls_offsets(field->walls, cell);
    int sides = lattice_sides(&field->layer->layout);
    unsigned better = 0;
    for (int move = sides - 1; move >= 0; move--)
        if (flow_field_distance(field, cell + offsets[move]) == distance + change) {
            better |= 1U << move;
            best = cell + offsets[move];
        }
    if (!diagonals || sides != SQUARE_SIDES || !(better & (better - 1))) return best;
    for (int move = sides; move < MOVE_LIMIT; move++)
        if (!(lattice_diagonal_parts(move) & ~better) &&
            flow_field_distance(field, cell + offsets[move]) == distance + 2 * change)
            return cell + offsets[move];
    return best;
}

int32_t flow_field_next(FlowField *field, int32_t cell, bool away) {
    return best_neighbour(field, cell, away, true);
}

int32_t flow_field_next_straight(FlowField *field, int32_t cell) {
    return best_neighbour(field, cell, false, false);
}

/* Two hexagons are not convex together, so a line to the next one's centre may clip a third. */
Vector flow_field_aim(const FlowField *field, int32_t cell, int32_t next) {
    const double past_the_side = 0.55;
    Vector to = flow_field_centre(field, next);
    if (!field->layer->layout.hexagonal) return to;
    Vector from = flow_field_centre(field, cell);
    return (Vector){from.x + (to.x - from.x) * past_the_side, from.y + (to.y - from.y) * past_the_side};
}
