#include "physics/collision/disc_grid.h"

#include "physics/collision/node_test.h"

/* One grid takes radii up to this many times its least. */
#define SIZE_RATIO 2.5F

/* For each cell that it reaches, a disc is paired with at most MOST_PAIRS others, and tested against at most
 * MOST_TESTS. */
enum { MOST_PAIRS = 16, MOST_TESTS = 512, BATCH = 256 };

/* Cells are numbered along rows of `stride`, and the numbers wrap round at `size`, so a world of any extent
 * fits. Far cells that share a number are told apart by the tests. */
typedef struct Search {
    DiscGrid grid;
    Box bounds;    /* Of the members' centres. Places in floats are measured from its corner. */
    float largest; /* Of their radii. */
    float slack;   /* For the rounding of those places. */
    bool all_meet; /* No layer or mask excludes another. */
    double cells_per_pixel;
    uint32_t size, stride; /* The first is a power of two. */
    DiscPairVisitor *visit;
    void *context;
} Search;

typedef struct Found {
    size_t count;
    Pair *pairs; /* Room for BATCH, and a vector more. */
} Found;

static inline bool can_meet(const Disc *disc) {
    return disc->layer && disc->mask;
}

/* Lists the discs from this radius up that one grid takes, and fits the cells to them. Returns the least
 * radius that is left. */
static float choose_members(Search *search, const Disc *discs, size_t count, float least) {
    float largest = least, left = INFINITY;
    Vector low = {INFINITY, INFINITY}, high = opposite(low);
    uint32_t *members = search->grid.members.items, found = 0;
    for (uint32_t i = 0; i < count; i++) {
        float radius = discs[i].radius;
        if (radius < least || !can_meet(&discs[i])) continue;
        if (radius > least * SIZE_RATIO) {
            left = radius < left ? radius : left;
            continue;
        }
        largest = radius > largest ? radius : largest;
        low = lesser_each(low, discs[i].centre), high = greater_each(high, discs[i].centre);
        members[found++] = i;
    }
    search->grid.members.count = found;
    search->bounds = (Box){low.x, low.y, high.x, high.y};
    search->largest = largest;
    search->slack = (float)((high.x - low.x + high.y - low.y + largest) * 0x1p-21);
    search->cells_per_pixel = 0.5 / largest;
    int bits = 5;
    while (1U << bits < found + found / 2) bits++;
    search->size = 1U << bits;
    search->stride = (1U << bits / 2) + 1;
    return left;
}

/* The column or the row of a place, which is measured from the corner of the bounds. */
static inline int64_t line_at(const Search *search, double place) {
    return (int64_t)lesser(place * search->cells_per_pixel, 0x1p62);
}

static inline uint32_t cell_at(const Search *search, int64_t column, int64_t row) {
    return ((uint32_t)row * search->stride + (uint32_t)column) & (search->size - 1);
}

static inline Vector place_of(const Search *search, const Disc *disc) {
    return minus(disc->centre, (Vector){search->bounds.left, search->bounds.top});
}

/* A counting sort by cell. */
static void sort_members(const Search *shared, const Disc *discs) {
    const Search search = *shared;
    const DiscGrid *grid = &search.grid;
    uint32_t *starts = memset(grid->starts.items, 0, (search.size + 1) * sizeof *starts), end = 0;
    for (size_t i = 0; i < grid->members.count; i++) {
        Vector place = place_of(&search, &discs[grid->members.items[i]]);
        starts[grid->cells.items[i] =
                   cell_at(&search, line_at(&search, place.x), line_at(&search, place.y))]++;
    }
#pragma GCC unroll 8
    for (uint32_t cell = 0; cell <= search.size; cell++) starts[cell] = end += starts[cell];
    for (size_t i = grid->members.count; i-- > 0;) {
        uint32_t member = grid->members.items[i], cell = grid->cells.items[i], at = --starts[cell];
        Vector place = place_of(&search, &discs[member]);
        grid->sorted.items[at] = member, grid->sorted_cells.items[at] = cell;
        grid->x.items[at] = (float)place.x, grid->y.items[at] = (float)place.y;
        grid->radius.items[at] = discs[member].radius;
        if (!search.all_meet)
            grid->layer.items[at] = discs[member].layer, grid->mask.items[at] = discs[member].mask;
    }
    for (uint32_t at = end; at < end + TEST_LANES; at++)
        grid->x.items[at] = grid->y.items[at] = grid->radius.items[at] = 0,
        grid->sorted.items[at] = grid->layer.items[at] = grid->mask.items[at] = 0;
}

/* A disc that looks for its neighbours. */
typedef struct Probe {
    float x, y, reach;
    uint32_t disc, layer, mask;
} Probe;

/* Pairs it with those that it touches, of `count` from a place in the sorted order. It tests a vector even
 * for none, and lists without a branch, since how many there are is unpredictable. */
INLINED void pair_run(const Search *search, Found *found, Probe probe, size_t at, uint32_t count,
                      uint32_t cells) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const DiscGrid *grid = &search->grid;
    int32_t left = (int32_t)(count / MOST_TESTS < cells ? count : cells * MOST_TESTS);
    size_t paired = 0;
    do {
        TestFloats x = FLOATS(grid->x.items + at) - probe.x, y = FLOATS(grid->y.items + at) - probe.y;
        TestFloats reach = FLOATS(grid->radius.items + at) + probe.reach;
        TestWords touches = (x * x + y * y <= reach * reach) & (WORDS(numbers) < left);
        if (!search->all_meet)
            touches &= ((WORDS(grid->layer.items + at) & (int32_t)probe.mask) != 0) &
                       ((WORDS(grid->mask.items + at) & (int32_t)probe.layer) != 0);
        paired -= found->count;
#pragma GCC unroll 8
        for (int lane = 0; lane < TEST_LANES; lane++) {
            found->pairs[found->count] = (Pair){probe.disc, grid->sorted.items[at + lane]};
            found->count -= (size_t)touches[lane];
        }
        paired += found->count;
        if (found->count >= BATCH)
            search->visit(search->context, found->pairs, found->count), found->count = 0;
        at += TEST_LANES, left -= TEST_LANES;
    } while (left > 0 && paired < (size_t)cells * MOST_PAIRS);
}

/* The same for some cells of a row, from the place `at` in the first. They may wrap round the numbers. */
INLINED void pair_cells(const Search *search, Found *found, Probe probe, uint32_t at, uint32_t first,
                        uint32_t cells) {
    const uint32_t *starts = search->grid.starts.items;
    uint32_t end = first + cells;
    if (__builtin_expect(end > search->size, 0)) {
        pair_run(search, found, probe, 0, starts[end - search->size], cells);
        end = search->size;
    }
    pair_run(search, found, probe, at, starts[end] - at, cells);
}

/* Each looks only ahead: in its own cell, the next, and the three below. */
static void pair_members(const Search *shared, Found *listed) {
    const Search search = *shared;
    const DiscGrid *grid = &search.grid;
    Found found = *listed;
    for (uint32_t at = 0; at < grid->members.count; at++) {
        Probe probe = {grid->x.items[at],
                       grid->y.items[at],
                       grid->radius.items[at] + search.slack,
                       grid->sorted.items[at],
                       0,
                       0};
        if (!search.all_meet) probe.layer = grid->layer.items[at], probe.mask = grid->mask.items[at];
        uint32_t cell = grid->sorted_cells.items[at], below = (cell + search.stride - 1) & (search.size - 1);
        pair_cells(&search, &found, probe, at + 1, cell, 2);
        pair_cells(&search, &found, probe, grid->starts.items[below], below, 3);
    }
    *listed = found;
}

static void pair_larger(const Search *search, Found *found, const Disc *disc, uint32_t number) {
    Vector place = place_of(search, disc);
    double reach = (double)disc->radius + search->largest;
    if (!box_touches(box_grown(point_box(disc->centre), reach), search->bounds)) return;
    Probe probe = {(float)place.x, (float)place.y, disc->radius * (1 + 0x1p-20F) + search->slack,
                   number,         disc->layer,    disc->mask};
    int64_t column = line_at(search, greater(0, place.x - reach)),
            row = line_at(search, greater(0, place.y - reach));
    int64_t columns = line_at(search, place.x + reach) - column + 1,
            rows = line_at(search, place.y + reach) - row + 1;
    uint32_t cell = cell_at(search, column, row);
    /* Rows so wide or so many would meet each other in the numbering. */
    if (columns > search->stride || rows > search->size / search->stride)
        cell = 0, columns = search->size, rows = 1;
    for (; rows > 0; rows--, cell = (cell + search->stride) & (search->size - 1))
        pair_cells(search, found, probe, search->grid.starts.items[cell], cell, (uint32_t)columns);
}

#define MAKE_ROOM(storage, array, size) (storage_clear(storage, array), array_reserve(array, size))

void disc_grid_find_pairs(DiscGrid *grid, Storage *storage, const Disc *discs, size_t count,
                          DiscPairVisitor *visit, void *context) {
    size_t room = count + TEST_LANES;
    MAKE_ROOM(storage, &grid->starts, 3 * count + 33);
    MAKE_ROOM(storage, &grid->members, count), MAKE_ROOM(storage, &grid->cells, count);
    MAKE_ROOM(storage, &grid->sorted, room), MAKE_ROOM(storage, &grid->sorted_cells, count);
    MAKE_ROOM(storage, &grid->x, room), MAKE_ROOM(storage, &grid->y, room),
        MAKE_ROOM(storage, &grid->radius, room);
    MAKE_ROOM(storage, &grid->layer, room), MAKE_ROOM(storage, &grid->mask, room);
    Search search = {*grid, .visit = visit, .context = context};
    Pair pairs[BATCH + TEST_LANES];
    Found found = {0, pairs};
    float least = INFINITY;
    uint32_t common = UINT32_MAX;
    for (const Disc *disc = discs; disc < discs + count; disc++) {
        if (!can_meet(disc)) continue;
        least = disc->radius < least ? disc->radius : least;
        common &= disc->layer & disc->mask;
    }
    search.all_meet = common != 0;
    while (least < INFINITY) {
        least = choose_members(&search, discs, count, least);
        sort_members(&search, discs);
        pair_members(&search, &found);
        for (uint32_t i = 0; least < INFINITY && i < count; i++)
            if (discs[i].radius >= least && can_meet(&discs[i])) pair_larger(&search, &found, &discs[i], i);
    }
    visit(context, pairs, found.count);
}
