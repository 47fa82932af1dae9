#include "render/compose/tiles.h"

#include "scene/picture.h"

enum { TEMPLATE_SLOTS = 1024, REPEAT_LIMIT = 1 << 18 };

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
        cached->instance.rotation = (float)(PI / 2);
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
    return &drawer->templates[*slot - 1];
}

/* To 1/256 of a pixel, which a float holds exactly, so that neighbours agree on the edge that they share. */
static float exact_edge(double origin, double scale, double coordinate) {
    const double rounder = 0x1.8p44;
    return (float)(origin + scale * coordinate + rounder - rounder);
}

static void draw_upright(const DrawState *state, Box box, DrawInstance instance) {
    Vector origin = placement_apply(&state->placement, (Vector){0, 0}), scale = state->placement.scale;
    instance.left = exact_edge(origin.x, scale.x, box.left);
    instance.top = exact_edge(origin.y, scale.y, box.top);
    instance.width = exact_edge(origin.x, scale.x, box.right) - instance.left;
    instance.height = exact_edge(origin.y, scale.y, box.bottom) - instance.top;
    Box target = {-1, -1, state->size.width + 1, state->size.height + 1};
    if (instance.width > 0 && instance.height > 0 &&
        box_overlaps((Box){instance.left, instance.top, instance.left + instance.width,
                           instance.top + instance.height},
                     target))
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
        if (drawer->upright && cached->instance.rotation == 0)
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

void draw_tiles(const DrawState *state, const TileLayer *layer, double time) {
    if (state->tint >> 24 == 0) return;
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
                          .templates = templates};
    if (layer->repeats_across || layer->repeats_down)
        draw_repeated(&drawer, visible_area(state));
    else
        tile_layer_visit(layer, visible_area(state), reach, order, draw_cells, &drawer);
}
