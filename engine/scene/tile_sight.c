/* The view is cut into sectors, one for each side of the rings of cells around the eye. In a sector, the row
 * at each depth is a line of cells, and a wall hides what lies behind its own length of that line. The same
 * lines lie between two cells whichever of them looks, which makes sight symmetric. */
#include "scene/tile_sight.h"

#include "scene/tile_lattice.h"

#include <stdlib.h>

/* Cell `along` of the row at `depth` lies at depth * corner + along * side. */
typedef struct Sector {
    LatticePoint corner, side;
} Sector;

static const Sector square_sectors[SQUARE_SIDES] = {
    {{-1, -1}, {1, 0}}, {{1, -1}, {0, 1}}, {{1, 1}, {-1, 0}}, {{-1, 1}, {0, -1}}};
static const Sector hexagon_sectors[HEXAGON_SIDES] = {{{0, -1}, {1, 0}},  {{1, -1}, {0, 1}},
                                                      {{1, 0}, {-1, 1}},  {{0, 1}, {-1, 0}},
                                                      {{-1, 1}, {0, -1}}, {{-1, 0}, {1, -1}}};

/* A line from the eye, which is never negative: it goes `along` cells in `depth` rows. */
typedef struct Slope {
    int along, depth;
} Slope;

/* The part of a row that is not hidden. */
typedef struct Gap {
    int depth;
    Slope first, last;
} Gap;

typedef struct Sight {
    const TileLayer *layer;
    LatticePoint eye;
    double radius;
    int length; /* Of a sector's row, for each unit of depth. */
    CellList *seen;
    const OpaqueTiles *opaque;
    ARRAY(Gap) gaps;
    uint8_t corners[SIGHT_RADIUS_LIMIT + 1]; /* By depth, a bit for each corner of the ring that is listed. */
} Sight;

static int compare_cells(const void *a, const void *b) {
    Cell first = *(const Cell *)a, second = *(const Cell *)b;
    return (first > second) - (first < second);
}

static bool is_wall(const Sight *sight, Cell cell) {
    if (!sight->opaque) return tile_layer_blocks(sight->layer, cell);
    cell &= CELL_NUMBER;
    return bsearch(&cell, sight->opaque->numbers, sight->opaque->count, sizeof cell, compare_cells) != NULL;
}

static void note_seen(Sight *sight, int sector, int depth, int along, LatticePoint way, CellPlace place) {
    const TileLayout *layout = &sight->layer->layout;
    if (!layout->hexagonal && way.u * way.u + way.v * way.v > sight->radius * sight->radius) return;
    if (along == 0 || along == depth * sight->length) { /* Two sectors share it. */
        unsigned corner = 1U << (sector + (along != 0)) % lattice_sides(layout);
        if (sight->corners[depth] & corner) return;
        sight->corners[depth] |= corner;
    }
    *array_push(sight->seen) = place;
}

static void look_through(Sight *sight, int number, Gap gap) {
    const TileLayout *layout = &sight->layer->layout;
    Sector sector = (layout->hexagonal ? hexagon_sectors : square_sectors)[number];
    int depth = gap.depth;
    /* The cells that the gap overlaps by more than a point. */
    int first = (2 * depth * gap.first.along + gap.first.depth) / (2 * gap.first.depth);
    int last = (2 * depth * gap.last.along + gap.last.depth - 1) / (2 * gap.last.depth);
    Slope opening = gap.first;
    bool was_open = false;
    for (int along = first; along <= last; along++) {
        LatticePoint way = {depth * sector.corner.u + along * sector.side.u,
                            depth * sector.corner.v + along * sector.side.v};
        CellPlace place = lattice_place(layout, (LatticePoint){sight->eye.u + way.u, sight->eye.v + way.v});
        bool is_open = !is_wall(sight, tile_layer_get(sight->layer, place));
        bool shows_centre = along * gap.first.depth >= depth * gap.first.along &&
                            along * gap.last.depth <= depth * gap.last.along;
        if (!is_open || shows_centre) note_seen(sight, number, depth, along, way, place);
        Slope edge = {2 * along - 1, 2 * depth};
        if (is_open && !was_open && along > first) opening = edge;
        if (!is_open && was_open) *array_push(&sight->gaps) = (Gap){depth + 1, opening, edge};
        was_open = is_open;
    }
    if (was_open) *array_push(&sight->gaps) = (Gap){depth + 1, opening, gap.last};
}

void tile_sight_find(const TileLayer *layer, CellPlace eye, double radius, const OpaqueTiles *opaque,
                     CellList *seen) {
    const TileLayout *layout = &layer->layout;
    Sight sight = {
        layer, lattice_point(layout, eye), radius, layout->hexagonal ? 1 : 2, .seen = seen, .opaque = opaque};
    if (opaque) qsort(opaque->numbers, opaque->count, sizeof *opaque->numbers, compare_cells);
    *array_push(seen) = eye;
    for (int sector = 0; sector < lattice_sides(layout); sector++) {
        *array_push(&sight.gaps) = (Gap){1, {0, 1}, {sight.length, 1}};
        while (sight.gaps.count) {
            Gap gap = sight.gaps.items[--sight.gaps.count];
            if (gap.depth <= radius) look_through(&sight, sector, gap);
        }
    }
    array_free(&sight.gaps);
}
