#include "render/compose/tiles.h"

#include "scene/picture.h"

enum {
    TEMPLATE_SLOTS = 1024,
    REPEAT_LIMIT = 1 << 18,
    SMALLEST_BATCH = 512, /* Fewer instances are composed sooner than a draw call is made. */
    BATCH_MARGIN = 128,   /* How far the view can move, in pixels, before a batch is made again. */
};

static const float QUARTER_TURN = (float)(PI / 2);

/* How one kind of cell is drawn in this frame. */
typedef struct CellTemplate {
    Cell cell;
    bool shows;
    Box box; /* Before the instance's turn, from the bottom left corner of the cell. */
    DrawInstance instance;
} CellTemplate;

typedef struct LayerDrawer {
    const DrawState *state;
    const TileLayer *layer;
    const TileSet *set;
    double time;
    bool leftwards;
    bool upright;                   /* Neither turned nor mirrored, so that edges can be placed exactly. */
    uint16_t slots[TEMPLATE_SLOTS]; /* A cache by the cell's hash: 1 + an index into `templates`, or 0. */
    uint16_t template_count;
    CellTemplate *templates;
    TileBatch *batch; /* The one being made, or NULL. */
} LayerDrawer;

/* NULL unless the tile lies within it. */
static const Bitmap *image_of(const TileLayer *layer, const Tile *tile) {
    const Bitmap *bitmap = layer->sheet ? picture_bitmap(layer->sheet) : tile->bitmap;
    bool fits = bitmap && tile->width > 0 && tile->height > 0 && tile->x + tile->width <= bitmap->width &&
                tile->y + tile->height <= bitmap->height;
    return fits ? bitmap : NULL;
}

/* A diagonal flip is a quarter turn after other flips, and leaves the bottom left corner in place. */
static void apply_flips(CellTemplate *cached, const TileLayout *layout, Vector inset) {
    bool across = cached->cell & CELL_FLIP_X, down = cached->cell & CELL_FLIP_Y;
    if (layout->hexagonal) {
        int sixths = (cached->cell & CELL_FLIP_DIAGONAL ? 1 : 0) + (cached->cell & CELL_TURN_120 ? 2 : 0);
        cached->instance.rotation = (float)(sixths * PI / 3);
    } else if (cached->cell & CELL_FLIP_DIAGONAL) {
        Box box = cached->box;
        double shift = (box.bottom - box.top - (box.right - box.left)) / 2 + inset.y - inset.x;
        cached->box = (Box){box.left + shift, box.top + shift, box.right + shift, box.bottom + shift};
        cached->instance.rotation = QUARTER_TURN;
        bool was_across = across;
        across = down;
        down = !was_across;
    }
    cached->instance.flags = (across ? DRAW_FLIP_X : 0) | (down ? DRAW_FLIP_Y : 0);
}

/* An animated tile keeps its own size, whatever that of its frames. */
static CellTemplate make_template(const LayerDrawer *drawer, Cell cell) {
    const TileLayout *layout = &drawer->layer->layout;
    const Tile *tile = tile_set_find(drawer->set, cell);
    const Tile *shown = tile ? tile_set_frame(drawer->set, tile, drawer->time) : NULL;
    const Bitmap *bitmap = shown ? image_of(drawer->layer, shown) : NULL;
    if (!bitmap) return (CellTemplate){.cell = cell};
    Vector size = {tile->drawn_width, tile->drawn_height}, corner = {tile->offset_x, tile->offset_y};
    Vector inset = {tile->inset_x, tile->inset_y};
    if (drawer->layer->stretched) {
        corner = (Vector){(corner.x - inset.x) * layout->width / size.x,
                          (corner.y + inset.y) * layout->height / size.y};
        size = (Vector){layout->width, layout->height};
        inset = (Vector){0, 0};
    }
    DrawRegion region = {bitmap, shown->x, shown->y, shown->width, shown->height};
    CellTemplate cached = {
        .cell = cell,
        .shows = true,
        .box = {corner.x, corner.y - size.y, corner.x + size.x, corner.y},
        .instance = {.shape = DRAW_IMAGE,
                     .color = drawer->state->tint,
                     .region = (uint32_t)drawer->state->frame->regions.count},
    };
    *array_push(&drawer->state->frame->regions) = region;
    apply_flips(&cached, layout, inset);
    return cached;
}

static const CellTemplate *template_for(LayerDrawer *drawer, Cell cell) {
    uint16_t *slot = &drawer->slots[(cell + (cell >> CELL_FLIP_SHIFT) * 389) % TEMPLATE_SLOTS];
    if (*slot && drawer->templates[*slot - 1].cell == cell) return &drawer->templates[*slot - 1];
    if (!*slot) *slot = ++drawer->template_count;
    drawer->templates[*slot - 1] = make_template(drawer, cell);
    if (drawer->batch) *array_push(&drawer->batch->cells) = cell;
    return &drawer->templates[*slot - 1];
}

/* To 1/256 of a pixel, which a float holds exactly. So neighbours agree on the edge that they share, and a
 * batch that is moved has the very edges that it would be made with there. */
static double exact(double coordinate) {
    const double rounder = 0x1.8p44;
    return coordinate + rounder - rounder;
}

/* The box that a quarter turn about its centre makes of it. */
static Box turned(Box box) {
    double shift = (box.bottom - box.top - (box.right - box.left)) / 2;
    return (Box){box.left - shift, box.top + shift, box.right + shift, box.bottom - shift};
}

static void draw_upright(const DrawState *state, Box box, DrawInstance instance) {
    Vector scale = state->placement.scale;
    Vector origin = {exact(state->placement.origin.x), exact(state->placement.origin.y)};
    bool is_sideways = instance.rotation == QUARTER_TURN;
    if (is_sideways) box = turned(box);
    box = (Box){origin.x + exact(scale.x * box.left), origin.y + exact(scale.y * box.top),
                origin.x + exact(scale.x * box.right), origin.y + exact(scale.y * box.bottom)};
    double margin = instance.rotation == 0 ? 1 : 1 + (box.right - box.left + box.bottom - box.top) / 2;
    Box target = {-margin, -margin, state->size.width + margin, state->size.height + margin};
    if (!(box.right > box.left && box.bottom > box.top && box_overlaps(box, target))) return;
    if (is_sideways) box = turned(box);
    instance.left = (float)box.left;
    instance.top = (float)box.top;
    instance.width = (float)(box.right - box.left);
    instance.height = (float)(box.bottom - box.top);
    *array_push(&state->frame->instances) = instance;
}

static void draw_cells(void *context, CellRun run) {
    LayerDrawer *drawer = context;
    for (int k = 0; k < run.count; k++) {
        int i = drawer->leftwards ? run.count - 1 - k : k;
        if (!run.cells[i]) continue;
        const CellTemplate *cached = template_for(drawer, run.cells[i]);
        if (!cached->shows) continue;
        Vector corner = {run.corner.x + i * run.step.x, run.corner.y + i * run.step.y};
        Box box = {corner.x + cached->box.left, corner.y + cached->box.top, corner.x + cached->box.right,
                   corner.y + cached->box.bottom};
        if (drawer->upright)
            draw_upright(drawer->state, box, cached->instance);
        else
            draw_box(drawer->state, box, cached->instance);
    }
}

/* How many copies of that size, from `*first`, cover a stretch. */
static int copies_covering(double from, double to, double size, double *first, int limit) {
    *first = floor(from / size) * size;
    return (int)clamp(ceil((to - *first) / size), 0, limit);
}

static void draw_repeated(LayerDrawer *drawer, Box area) {
    const TileLayer *layer = drawer->layer;
    Cell cell = tile_layer_get(layer, (CellPlace){0, 0});
    Vector first = {0, 0}, size = {layer->layout.width, layer->layout.height};
    int columns = 1, rows = 1;
    if (layer->repeats_across)
        columns = copies_covering(area.left, area.right, size.x, &first.x, REPEAT_LIMIT);
    if (layer->repeats_down)
        rows =
            copies_covering(area.top, area.bottom, size.y, &first.y, REPEAT_LIMIT / greater_int(columns, 1));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            draw_cells(
                drawer,
                (CellRun){&cell, 1, {first.x + column * size.x, first.y + (row + 1) * size.y}, {0, 0}});
}

static Box drawn_reach(const TileLayer *layer, const TileSet *set) {
    Box reach = set->drawn_reach;
    if (layer->stretched) {
        double side = 4 * greater(layer->layout.width, layer->layout.height); /* Room for a scaled offset. */
        reach = (Box){-side, -side, side, side};
    }
    double turned = layer->layout.hexagonal ? (reach.right - reach.left) / 2 : 0;
    return (Box){reach.left - turned, reach.top - turned, reach.right + turned, reach.bottom + turned};
}

static bool is_upright(const Placement *placement, Box reach) {
    Vector scale = placement->scale;
    return placement->rotation == 0 && scale.x > 0 && scale.y > 0 &&
           (reach.right - reach.left) * scale.x + (reach.bottom - reach.top) * scale.y < FLOAT_PRECISE_SIZE;
}

static void draw_visible(const DrawState *state, const TileLayer *layer, double time, TileBatch *batch) {
    const TileSet *set = tile_set_of(layer->tile_set);
    Box reach = drawn_reach(layer, set);
    TileOrder order = layer->order;
    CellTemplate templates[TEMPLATE_SLOTS];
    LayerDrawer drawer = {.state = state,
                          .layer = layer,
                          .set = set,
                          .time = time,
                          .leftwards = order == TILES_LEFT_DOWN || order == TILES_LEFT_UP,
                          .upright = is_upright(&state->placement, reach),
                          .templates = templates,
                          .batch = batch};
    if (layer->repeats_across || layer->repeats_down)
        draw_repeated(&drawer, visible_area(state));
    else
        tile_layer_visit(layer, visible_area(state), reach, order, draw_cells, &drawer);
}

/* Adds the regions that the batch's cells show at this time, and returns a hash of all else about them. */
static uint64_t add_regions(const DrawState *state, const TileLayer *layer, double time, TileBatch *batch) {
    LayerDrawer drawer;
    drawer.state = state;
    drawer.layer = layer;
    drawer.set = tile_set_of(layer->tile_set);
    drawer.time = time;
    uint64_t looks = 0;
    batch->sizes.count = 0;
    for (size_t i = 0; i < batch->cells.count; i++) {
        CellTemplate cell = make_template(&drawer, batch->cells.items[i]);
        looks = tile_cache_hash(looks, &cell.box, sizeof cell.box);
        if (!cell.shows) continue;
        Vector scale = state->placement.scale;
        if (cell.instance.rotation == QUARTER_TURN) scale = (Vector){scale.y, scale.x};
        *array_push(&batch->sizes) = (DrawPoint){(float)(scale.x * (cell.box.right - cell.box.left)),
                                                 (float)(scale.y * (cell.box.bottom - cell.box.top))};
    }
    return looks;
}

/* Draws the layer on a larger target, and takes the result back out of the frame. */
static void make_batch(DrawState state, const TileLayer *layer, double time, TileBatch *batch, Box view) {
    DrawFrame *frame = state.frame;
    size_t first = frame->instances.count, first_region = frame->regions.count;
    Vector corner = {floor(view.left) - BATCH_MARGIN, floor(view.top) - BATCH_MARGIN};
    state.size = (PixelSize){state.size.width + 2 * BATCH_MARGIN, state.size.height + 2 * BATCH_MARGIN};
    state.placement.origin = (Vector){-corner.x, -corner.y};
    batch->area = (Box){corner.x, corner.y, corner.x + state.size.width, corner.y + state.size.height};
    batch->id = bitmap_new_revision();
    batch->cells.count = 0;
    draw_visible(&state, layer, time, batch);
    array_resize(&batch->instances, frame->instances.count - first);
    for (size_t i = 0; i < batch->instances.count; i++) {
        batch->instances.items[i] = frame->instances.items[first + i];
        batch->instances.items[i].region -= (uint32_t)first_region;
    }
    frame->instances.count = first;
    frame->regions.count = first_region;
}

static void draw_batch(const DrawState *state, const TileLayer *layer, double time, TileBatch *batch,
                       Box view) {
    DrawFrame *frame = state->frame;
    size_t first_region = frame->regions.count;
    if (!batch->id || !box_holds(batch->area, view) ||
        add_regions(state, layer, time, batch) != batch->cell_looks) {
        frame->regions.count = first_region;
        make_batch(*state, layer, time, batch, view);
        batch->cell_looks = add_regions(state, layer, time, batch);
    }
    if (!batch->instances.count) return;
    *array_push(&frame->instances) = (DrawInstance){.width = (float)state->size.width,
                                                    .height = (float)state->size.height,
                                                    .color = COLOR_WHITE,
                                                    .batch = (uint32_t)frame->batches.count,
                                                    .shape = DRAW_BATCH};
    *array_push(&frame->batches) = (DrawBatch){batch->instances.items,
                                               batch->sizes.items,
                                               (uint32_t)batch->instances.count,
                                               batch->id,
                                               (float)(batch->area.left - view.left),
                                               (float)(batch->area.top - view.top),
                                               (uint32_t)first_region,
                                               (uint32_t)batch->sizes.count};
}

/* One that this frame has not shown yet; if possible, one that holds the view. */
static TileBatch *find_batch(TileCache *cache, uint64_t key, Box view) {
    TileBatch *found = NULL;
    for (size_t i = 0; i < cache->batches.count; i++) {
        TileBatch *batch = &cache->batches.items[i];
        if (batch->key == key && batch->last_frame != cache->frame &&
            (!found || box_holds(batch->area, view)))
            found = batch;
    }
    return found;
}

/* A layer gets a batch in the second frame in which it looks the same, so one that keeps changing costs no
 * more than it would with no batches. */
void draw_tiles(const DrawState *state, TileCache *cache, const TileLayer *layer, double time) {
    if (state->tint >> 24 == 0) return;
    const Placement *placement = &state->placement;
    Vector corner = {-exact(placement->origin.x), -exact(placement->origin.y)};
    Box view = {corner.x, corner.y, corner.x + state->size.width, corner.y + state->size.height};
    uint64_t key = tile_cache_hash(tile_layer_key(layer) + state->tint, &placement->scale, sizeof(Vector));
    bool may_keep = cache && fabs(corner.x) + fabs(corner.y) < 0x1p40 &&
                    is_upright(placement, drawn_reach(layer, tile_set_of(layer->tile_set)));
    TileBatch *batch = may_keep ? find_batch(cache, key, view) : NULL;
    if (batch) {
        batch->last_frame = cache->frame;
        draw_batch(state, layer, time, batch, view);
        return;
    }
    size_t first = state->frame->instances.count;
    draw_visible(state, layer, time, NULL);
    if (may_keep && state->frame->instances.count - first >= SMALLEST_BATCH &&
        cache->batches.count < TILE_CACHE_ENTRIES)
        *array_push(&cache->batches) = (TileBatch){.key = key, .last_frame = cache->frame};
}
