#include "render/tiles.h"

enum { STAMP_SLOTS = 1024, REPEAT_LIMIT = 1 << 18 };

/* How one kind of cell is drawn in this frame. */
typedef struct Stamp {
    Cell cell;
    bool shows;
    Box box; /* Before the look's quarter turn, from the bottom left corner of the cell. */
    DrawCommand look;
} Stamp;

typedef struct Tiler {
    const Brush *brush;
    const TileLayer *layer;
    const TileSet *set;
    double time;
    bool leftwards;
    bool upright;                 /* Neither turned nor mirrored, so that edges can be placed exactly. */
    uint16_t places[STAMP_SLOTS]; /* One more than an index into `stamps`, by the cell's hash; or 0. */
    uint16_t stamp_count;
    Stamp *stamps;
} Tiler;

static bool fits_its_image(const Tile *tile) {
    return tile->bitmap && tile->x + tile->width <= tile->bitmap->width &&
           tile->y + tile->height <= tile->bitmap->height;
}

/* A diagonal flip is a quarter turn after other flips, and leaves the bottom left corner in place. */
static void apply_flips(Stamp *stamp) {
    bool across = stamp->cell & CELL_FLIP_X, down = stamp->cell & CELL_FLIP_Y;
    if (stamp->cell & CELL_FLIP_DIAGONAL) {
        Box box = stamp->box;
        double shift = (box.bottom - box.top - (box.right - box.left)) / 2;
        stamp->box = (Box){box.left + shift, box.top + shift, box.right + shift, box.bottom + shift};
        stamp->look.rotation = (float)(PI / 2);
        bool was_across = across;
        across = down;
        down = !was_across;
    }
    stamp->look.flags = (across ? DRAW_FLIP_X : 0) | (down ? DRAW_FLIP_Y : 0);
}

static Stamp make_stamp(const Tiler *tiler, Cell cell) {
    const Tile *tile = tile_set_find(tiler->set, cell);
    if (tile) tile = tile_set_frame(tiler->set, tile, tiler->time);
    if (!tile || !fits_its_image(tile)) return (Stamp){.cell = cell};
    Vector size = {tile->drawn_width, tile->drawn_height}, corner = {tile->offset_x, tile->offset_y};
    if (tiler->layer->stretched) {
        size = (Vector){tiler->layer->cell_width, tiler->layer->cell_height};
        corner = (Vector){corner.x * size.x / tile->drawn_width, corner.y * size.y / tile->drawn_height};
    }
    DrawRegion region = {tile->bitmap, tile->x, tile->y, tile->width, tile->height};
    Stamp stamp = {
        .cell = cell,
        .shows = true,
        .box = {corner.x, corner.y - size.y, corner.x + size.x, corner.y},
        .look = {.shape = DRAW_IMAGE,
                 .color = tiler->brush->tint,
                 .region = brush_add_region(tiler->brush, region)},
    };
    apply_flips(&stamp);
    return stamp;
}

static const Stamp *stamp_for(Tiler *tiler, Cell cell) {
    uint16_t *place = &tiler->places[(cell + (cell >> CELL_FLIP_SHIFT) * 389) % STAMP_SLOTS];
    if (*place && tiler->stamps[*place - 1].cell == cell) return &tiler->stamps[*place - 1];
    if (!*place) *place = ++tiler->stamp_count;
    tiler->stamps[*place - 1] = make_stamp(tiler, cell);
    return &tiler->stamps[*place - 1];
}

/* To 1/256 of a pixel, which a float holds exactly, so that neighbours agree on the edge that they share. */
static float exact_edge(double origin, double scale, double coordinate) {
    const double rounder = 0x1.8p44;
    return (float)(origin + scale * coordinate + rounder - rounder);
}

static void draw_upright(const Brush *brush, Box box, DrawCommand look) {
    Vector origin = placement_apply(&brush->placement, (Vector){0, 0}), scale = brush->placement.scale;
    look.left = exact_edge(origin.x, scale.x, box.left);
    look.top = exact_edge(origin.y, scale.y, box.top);
    look.width = exact_edge(origin.x, scale.x, box.right) - look.left;
    look.height = exact_edge(origin.y, scale.y, box.bottom) - look.top;
    look.flags |= brush->flags;
    Box target = {-1, -1, brush->list->width + 1, brush->list->height + 1};
    if (look.width > 0 && look.height > 0 &&
        box_overlaps((Box){look.left, look.top, look.left + look.width, look.top + look.height}, target))
        *array_push(&brush->list->commands) = look;
}

static void draw_run(void *context, CellRun run) {
    Tiler *tiler = context;
    for (int k = 0; k < run.count; k++) {
        int i = tiler->leftwards ? run.count - 1 - k : k;
        if (!run.cells[i]) continue;
        const Stamp *stamp = stamp_for(tiler, run.cells[i]);
        if (!stamp->shows) continue;
        double left = run.left + i * tiler->layer->cell_width;
        Box box = {left + stamp->box.left, run.bottom + stamp->box.top, left + stamp->box.right,
                   run.bottom + stamp->box.bottom};
        if (tiler->upright && stamp->look.rotation == 0)
            draw_upright(tiler->brush, box, stamp->look);
        else
            brush_box(tiler->brush, box, stamp->look);
    }
}

/* How many copies of that size, from `*first`, cover a stretch. */
static int copies_covering(double from, double to, double size, double *first, int limit) {
    *first = floor(from / size) * size;
    return (int)clamp(ceil((to - *first) / size), 0, limit);
}

static void draw_repeated(Tiler *tiler, Box area) {
    const TileLayer *layer = tiler->layer;
    Cell cell = tile_layer_get(layer, (CellPlace){0, 0});
    Vector first = {0, 0}, size = {layer->cell_width, layer->cell_height};
    int columns = 1, rows = 1;
    if (layer->repeats_across)
        columns = copies_covering(area.left, area.right, size.x, &first.x, REPEAT_LIMIT);
    if (layer->repeats_down)
        rows =
            copies_covering(area.top, area.bottom, size.y, &first.y, REPEAT_LIMIT / greater_int(columns, 1));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            draw_run(tiler, (CellRun){&cell, 1, first.x + column * size.x, first.y + (row + 1) * size.y});
}

static Box drawn_reach(const TileLayer *layer, const TileSet *set) {
    if (!layer->stretched) return set->drawn_reach;
    double side = 4 * greater(layer->cell_width, layer->cell_height); /* Room for a scaled offset. */
    return (Box){-side, -side, side, side};
}

static bool is_upright(const Placement *placement, Box reach) {
    Vector scale = placement->scale;
    return placement->rotation == 0 && scale.x > 0 && scale.y > 0 &&
           (reach.right - reach.left) * scale.x + (reach.bottom - reach.top) * scale.y < BRUSH_PRECISE_SIZE;
}

void draw_tiles(const Brush *brush, const TileLayer *layer, double time) {
    if (brush->tint >> 24 == 0) return;
    const TileSet *set = tile_set_of(layer->tile_set);
    Box reach = drawn_reach(layer, set);
    TileOrder order = layer->isometric ? TILES_RIGHT_DOWN : layer->order;
    Stamp stamps[STAMP_SLOTS];
    Tiler tiler = {.brush = brush,
                   .layer = layer,
                   .set = set,
                   .time = time,
                   .leftwards = order == TILES_LEFT_DOWN || order == TILES_LEFT_UP,
                   .upright = is_upright(&brush->placement, reach),
                   .stamps = stamps};
    if (layer->repeats_across || layer->repeats_down)
        draw_repeated(&tiler, brush_visible_area(brush));
    else
        tile_layer_visit(layer, brush_visible_area(brush), reach, order, draw_run, &tiler);
}
