#include "render/compose/tile_blockers.h"

#include <math.h>

/* In cells: how far beyond what is needed solids are kept, and how tall a merged box may grow. */
enum { MARGIN = 6, TALLEST_MERGED = 8 };

enum { GATHERED = 32 };

/* Beyond this many cells, lights are too far apart for what lies between them to be worth keeping. */
static const double LARGEST_AREA = 1 << 18;

static const Box NOTHING = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static Box joined(Box a, Box b) {
    return (Box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                 greater(a.bottom, b.bottom)};
}

static bool continues(const TileSolid *last, const TileSolid *solid) {
    return last->shape == SOLID_BOX && solid->shape == SOLID_BOX && solid->box.left == last->box.right &&
           solid->box.top == last->box.top && solid->box.bottom == last->box.bottom;
}

/* Solids come row by row, so a box can only continue the last one. */
static void add_to_row(void *context, const TileSolid *solid) {
    TileBlockers *blockers = context;
    size_t count = blockers->solids.count;
    if (solid->one_way) return;
    if (count && continues(&blockers->solids.items[count - 1], solid))
        blockers->solids.items[count - 1].box.right = solid->box.right;
    else
        *array_push(&blockers->solids) = *solid;
}

static int compare_corners(const void *first, const void *second) {
    const Box *a = &((const TileSolid *)first)->box, *b = &((const TileSolid *)second)->box;
    return a->top != b->top ? (a->top > b->top) - (a->top < b->top)
                            : (a->left > b->left) - (a->left < b->left);
}

/* Each box takes in those of its width below it. What has been taken in is left with no width. */
static void merge_rows(TileBlockers *blockers, double tallest) {
    TileSolid *solids = blockers->solids.items;
    size_t count = blockers->solids.count, kept = 0;
    blockers->tallest = 0;
    if (count) qsort(solids, count, sizeof *solids, compare_corners);
    for (size_t i = 0; i < count; i++) {
        TileSolid solid = solids[i];
        if (solid.box.right == -INFINITY) continue;
        while (solid.shape == SOLID_BOX && solid.box.bottom - solid.box.top < tallest) {
            TileSolid *below = bsearch(&(TileSolid){.box = {solid.box.left, solid.box.bottom, 0, 0}},
                                       solids + i + 1, count - i - 1, sizeof *solids, compare_corners);
            if (!below || below->shape != SOLID_BOX || below->box.right != solid.box.right) break;
            solid.box.bottom = below->box.bottom;
            below->box.right = -INFINITY;
        }
        blockers->tallest = greater(blockers->tallest, solid.box.bottom - solid.box.top);
        solids[kept++] = solid;
    }
    blockers->solids.count = kept;
}

/* NULL if there is no room for another layer. */
static TileBlockers *blockers_of(TileCache *cache, const TileLayer *layer) {
    for (size_t i = 0; i < cache->blockers.count; i++)
        if (cache->blockers.items[i].layer == layer) return &cache->blockers.items[i];
    if (cache->blockers.count == TILE_CACHE_ENTRIES) return NULL;
    TileBlockers *blockers = array_push(&cache->blockers);
    *blockers = (TileBlockers){.layer = layer, .area = NOTHING, .asked = NOTHING};
    return blockers;
}

/* Whether it holds the area now. */
static bool update(TileBlockers *blockers, uint64_t frame, Box area) {
    const TileLayer *layer = blockers->layer;
    if (blockers->last_frame != frame) {
        uint64_t key = tile_layer_key(layer);
        if (key != blockers->key) blockers->area = NOTHING;
        blockers->key = key;
        blockers->last_frame = frame;
        blockers->asked_before = blockers->asked;
        blockers->asked = NOTHING;
    }
    blockers->asked = joined(blockers->asked, area);
    if (box_holds(blockers->area, area)) return true;
    Box all = joined(blockers->asked, blockers->asked_before);
    Vector cell = {layer->layout.width, layer->layout.height};
    if (!((all.right - all.left) * (all.bottom - all.top) < LARGEST_AREA * cell.x * cell.y)) return false;
    blockers->area = (Box){all.left - MARGIN * cell.x, all.top - MARGIN * cell.y, all.right + MARGIN * cell.x,
                           all.bottom + MARGIN * cell.y};
    blockers->solids.count = 0;
    tile_layer_visit_solids(layer, blockers->area, add_to_row, blockers);
    merge_rows(blockers, TALLEST_MERGED * cell.y);
    return true;
}

void visit_tile_blockers(TileCache *cache, const TileLayer *layer, Box area, TileSolidVisitor *visit,
                         void *context) {
    TileBlockers *blockers = cache ? blockers_of(cache, layer) : NULL;
    if (!blockers || !update(blockers, cache->frame, area)) {
        tile_layer_visit_solids(layer, area, visit, context);
        return;
    }
    const TileSolid *solids = blockers->solids.items;
    size_t first = 0, count = blockers->solids.count;
    for (size_t span = count; span > 1; span -= span / 2)
        first += solids[first + span / 2 - 1].box.top < area.top - blockers->tallest ? span / 2 : 0;
    /* Those that touch are gathered first, since a branch on each would mostly be mispredicted. */
    while (first < count && solids[first].box.top <= area.bottom) {
        const TileSolid *touching[GATHERED] = {0};
        size_t found = 0;
        for (; found < GATHERED && first < count && solids[first].box.top <= area.bottom; first++) {
            const Box *box = &solids[first].box;
            touching[found] = &solids[first];
            found += (box->left <= area.right) & (area.left <= box->right) & (area.top <= box->bottom);
        }
        for (size_t i = 0; i < found; i++) visit(context, touching[i]);
    }
}
