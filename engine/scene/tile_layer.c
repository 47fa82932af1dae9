#include "scene/tile_layer.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

enum { SIDE = TILE_CHUNK_SIDE, CHUNK_BYTES = sizeof(Cell) * SIDE * SIDE };

/* The directory is a list of these, by row and then by column. */
typedef struct Chunk {
    int32_t column, row; /* Counted in chunks. */
    uint32_t slot;       /* Where its cells are in `chunks`. */
} Chunk;

static void dispose(void *self) {
    object_release(((TileLayer *)self)->walls);
}

const ObjectClass tile_layer_class = {
    .size = sizeof(TileLayer),
    .state_end = offsetof(TileLayer, walls),
    .defaults = &(const TileLayer){.layout = {.width = 1, .height = 1}},
    .references = (const Reference[]){{offsetof(TileLayer, tile_set), false},
                                      {offsetof(TileLayer, sheet), true},
                                      {offsetof(TileLayer, directory), false},
                                      {offsetof(TileLayer, chunks), false},
                                      {0, false}},
    .dispose = dispose,
};

static int32_t within_chunk(int32_t coordinate) {
    return (int32_t)((uint32_t)coordinate % SIDE);
}

static int32_t chunk_of(int32_t coordinate) {
    return (coordinate - within_chunk(coordinate)) / SIDE;
}

size_t tile_layer_chunk_count(const TileLayer *layer) {
    return layer->directory ? layer->directory->size / sizeof(Chunk) : 0;
}

static Chunk *chunk_at(const TileLayer *layer, size_t index) {
    return (Chunk *)(void *)layer->directory->bytes + index;
}

static Cell *cells_of(const TileLayer *layer, const Chunk *chunk) {
    return (Cell *)(void *)(layer->chunks->bytes + (size_t)chunk->slot * CHUNK_BYTES);
}

/* The index of the first chunk at or after that place. */
static size_t seek(const TileLayer *layer, int32_t column, int32_t row) {
    size_t low = 0, high = tile_layer_chunk_count(layer);
    while (low < high) {
        size_t middle = (low + high) / 2;
        const Chunk *chunk = chunk_at(layer, middle);
        if (chunk->row < row || (chunk->row == row && chunk->column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Cell *find_chunk(const TileLayer *layer, int32_t column, int32_t row) {
    size_t index = seek(layer, column, row);
    if (index == tile_layer_chunk_count(layer)) return NULL;
    const Chunk *chunk = chunk_at(layer, index);
    return chunk->column == column && chunk->row == row ? cells_of(layer, chunk) : NULL;
}

static int32_t index_in_chunk(CellPlace stored) {
    return within_chunk(stored.row) * SIDE + within_chunk(stored.column);
}

Cell tile_layer_get(const TileLayer *layer, CellPlace place) {
    CellPlace stored = tile_layout_stored(&layer->layout, place);
    const Cell *cells = find_chunk(layer, chunk_of(stored.column), chunk_of(stored.row));
    return cells ? cells[index_in_chunk(stored)] : 0;
}

void tile_layer_read(const TileLayer *layer, CellPlace place, Cell *cells, size_t count) {
    CellPlace last = {INT32_MAX, INT32_MAX};
    const Cell *source = NULL;
    for (size_t i = 0; i < count; i++, place.column++) {
        CellPlace stored = tile_layout_stored(&layer->layout, place);
        CellPlace chunk = {chunk_of(stored.column), chunk_of(stored.row)};
        if (chunk.column != last.column || chunk.row != last.row)
            source = find_chunk(layer, chunk.column, chunk.row);
        last = chunk;
        cells[i] = source ? source[index_in_chunk(stored)] : 0;
    }
}

static bool piece_belongs_to(const TilePiece *piece, Cell cell) {
    return piece->flips >> (cell >> CELL_FLIP_SHIFT) & 1;
}

bool tile_layer_blocks(const TileLayer *layer, Cell cell) {
    const TileSet *set = tile_set_of(layer->tile_set);
    const Tile *tile = tile_set_find(set, cell);
    if (!tile || layer->solidity == TILES_ONE_WAY) return false;
    for (uint32_t k = tile->first_piece; k < tile->first_piece + tile->piece_count; k++)
        if (piece_belongs_to(&set->pieces[k], cell) && !set->pieces[k].solid.one_way) return true;
    return !tile->shaped && layer->solidity == TILES_SOLID;
}

static bool own_blob(Store *store, Blob **member) {
    const Blob *shared = *member;
    if (shared && shared->object.references == 1) return true;
    Blob *copy = blob_create(store, shared ? shared->bytes : NULL, shared ? shared->size : 0);
    if (!copy) return false;
    object_release(*member);
    *member = copy;
    return true;
}

static Cell *add_chunk(TileLayer *layer, int32_t column, int32_t row) {
    size_t count = tile_layer_chunk_count(layer), index = seek(layer, column, row);
    uint32_t slot = (uint32_t)(layer->chunks->size / CHUNK_BYTES);
    if (count == TILE_CHUNK_LIMIT || !blob_grow(layer->chunks, CHUNK_BYTES) ||
        !blob_grow(layer->directory, sizeof(Chunk)))
        return NULL;
    Chunk *chunk = chunk_at(layer, index);
    memmove(chunk + 1, chunk, (count - index) * sizeof *chunk);
    *chunk = (Chunk){column, row, slot};
    return cells_of(layer, chunk);
}

/* Remembers the chunk of the last write, which most writes share. */
typedef struct Writer {
    TileLayer *layer;
    CellPlace chunk;
    Cell *cells; /* NULL where there is no chunk. */
} Writer;

static bool begin_writing(Writer *writer, TileLayer *layer) {
    *writer = (Writer){.layer = layer, .chunk = {INT32_MAX, INT32_MAX}};
    return own_blob(object_store(layer), &layer->directory) && own_blob(object_store(layer), &layer->chunks);
}

static PixelBox joined(PixelBox a, PixelBox b) {
    if (pixel_box_is_empty(a) || pixel_box_is_empty(b)) return pixel_box_is_empty(b) ? a : b;
    return (PixelBox){lesser_int(a.left, b.left), lesser_int(a.top, b.top), greater_int(a.right, b.right),
                      greater_int(a.bottom, b.bottom)};
}

static PixelBox row_box(CellPlace first, size_t count) {
    return (PixelBox){first.column, first.row, first.column + (int32_t)count, first.row + 1};
}

void tile_layer_note_written(TileLayer *layer, CellPlace place, size_t count) {
    layer->written = joined(layer->written, row_box(place, count));
}

/* A layer's digest is the sum of these, so the order of the writes does not matter. Replays store it. */
static uint64_t cell_digest(CellPlace stored, Cell cell) {
    uint64_t place = (uint64_t)(uint32_t)stored.row << 32 | (uint32_t)stored.column;
    return cell ? random_mix(place * 0x9e3779b97f4a7c15U + cell) : 0;
}

static inline bool put(Writer *writer, CellPlace stored, Cell cell) {
    CellPlace chunk = {chunk_of(stored.column), chunk_of(stored.row)};
    if (chunk.column != writer->chunk.column || chunk.row != writer->chunk.row) {
        writer->chunk = chunk;
        writer->cells = find_chunk(writer->layer, chunk.column, chunk.row);
    }
    if (!writer->cells && cell) writer->cells = add_chunk(writer->layer, chunk.column, chunk.row);
    if (!writer->cells) return !cell;
    Cell *slot = &writer->cells[index_in_chunk(stored)];
    writer->layer->digest += cell_digest(stored, cell) - cell_digest(stored, *slot);
    *slot = cell;
    if (cell) writer->layer->used = joined(writer->layer->used, row_box(stored, 1));
    return true;
}

bool tile_layer_write(TileLayer *layer, CellPlace place, const Cell *cells, size_t count) {
    Writer writer;
    if (!begin_writing(&writer, layer)) return false;
    tile_layer_note_written(layer, place, count);
    for (size_t i = 0; i < count; i++, place.column++)
        if (!put(&writer, tile_layout_stored(&layer->layout, place), cells[i])) return false;
    return true;
}

/* Merges the differences that lie in the chunks of `source`, which is one of the other two. */
static bool merge_chunks(Writer *writer, const TileLayer *source, const TileLayer *before,
                         const TileLayer *after) {
    for (size_t index = 0; index < tile_layer_chunk_count(source); index++) {
        const Chunk *chunk = chunk_at(source, index);
        const Cell *old = find_chunk(before, chunk->column, chunk->row);
        const Cell *new = find_chunk(after, chunk->column, chunk->row);
        if (old && new &&memcmp(old, new, CHUNK_BYTES) == 0) continue;
        for (int i = 0; i < SIDE * SIDE; i++) {
            Cell cell = new ? new[i] : 0;
            CellPlace stored = {chunk->column * SIDE + i % SIDE, chunk->row * SIDE + i / SIDE};
            if (cell != (old ? old[i] : 0) && !put(writer, stored, cell)) return false;
        }
    }
    return true;
}

bool tile_layer_merge(TileLayer *layer, const TileLayer *before, const TileLayer *after) {
    TileLayer merged = *after;
    merged.object = layer->object;
    merged.sheet = layer->sheet;
    merged.walls = layer->walls;
    if (memcmp(&layer->written, &before->written, sizeof layer->written) != 0)
        merged.written = joined(layer->written, after->written);
    object_assign(&layer->tile_set, after->tile_set);
    bool comparable = tile_layout_stores_alike(&layer->layout, &after->layout) &&
                      tile_layout_stores_alike(&before->layout, &after->layout);
    if (!comparable || layer->chunks == before->chunks) {
        object_assign(&layer->directory, after->directory);
        object_assign(&layer->chunks, after->chunks);
        *layer = merged;
        return true;
    }
    merged.directory = layer->directory;
    merged.chunks = layer->chunks;
    merged.used = layer->used;
    merged.written = joined(layer->written, after->written);
    merged.digest = layer->digest;
    *layer = merged;
    Writer writer;
    return begin_writing(&writer, layer) && merge_chunks(&writer, before, before, after) &&
           merge_chunks(&writer, after, before, after);
}

static int32_t floor_within(double value, double low, double high) {
    return (int32_t)floor(clamp(value, low, high));
}

/* What a cell and its solids cover, from its bottom left corner. */
static Box solid_reach(const TileLayer *layer) {
    Box cell = {0, -layer->layout.height, layer->layout.width, 0};
    Box pieces = layer->stretched ? cell : tile_set_of(layer->tile_set)->solid_reach;
    return (Box){pieces.left, lesser(pieces.top, cell.top), greater(pieces.right, cell.right), pieces.bottom};
}

Box tile_layer_bounds(const TileLayer *layer) {
    PixelBox used = layer->used;
    if (pixel_box_is_empty(used)) return (Box){0, 0, 0, 0};
    Box corners = tile_layout_corner_bounds(&layer->layout, (CellPlace){used.left, used.top},
                                            (CellPlace){used.right - 1, used.bottom - 1});
    Box reach = solid_reach(layer);
    return (Box){corners.left + reach.left, corners.top + reach.top, corners.right + reach.right,
                 corners.bottom + reach.bottom};
}

/* The stored columns and rows whose reach touches the area. */
static PixelBox cells_touching(const TileLayer *layer, Box area, Box reach) {
    PixelBox used = layer->used;
    Box corners = {area.left - reach.right, area.top - reach.bottom, area.right - reach.left,
                   area.bottom - reach.top};
    Box cells = tile_layout_cells_within(&layer->layout, corners);
    return (PixelBox){
        floor_within(ceil(cells.left), used.left, used.right),
        floor_within(ceil(cells.top), used.top, used.bottom),
        floor_within(cells.right + 1, used.left, used.right),
        floor_within(cells.bottom + 1, used.top, used.bottom),
    };
}

typedef struct Walk {
    const TileLayer *layer;
    PixelBox cells;
    bool leftwards, upwards;
    CellRunVisitor *visit;
    void *context;
} Walk;

static void visit_run(const Walk *walk, const Chunk *chunk, int32_t row) {
    int32_t left = greater_int(walk->cells.left, chunk->column * SIDE);
    int32_t right = lesser_int(walk->cells.right, (chunk->column + 1) * SIDE);
    CellPlace first = {left, row};
    const TileLayout *layout = &walk->layer->layout;
    const Cell *cells = cells_of(walk->layer, chunk) + index_in_chunk(first);
    walk->visit(walk->context,
                (CellRun){cells, right - left, tile_layout_corner(layout, first), tile_layout_step(layout)});
}

/* One row of chunks. */
static void visit_band(const Walk *walk, int32_t band) {
    size_t first = seek(walk->layer, chunk_of(walk->cells.left), band);
    size_t end = seek(walk->layer, chunk_of(walk->cells.right - 1) + 1, band);
    int32_t top = greater_int(walk->cells.top, band * SIDE);
    int32_t bottom = lesser_int(walk->cells.bottom, (band + 1) * SIDE);
    for (int32_t i = 0; i < bottom - top; i++)
        for (size_t k = 0; k < end - first; k++)
            visit_run(walk, chunk_at(walk->layer, walk->leftwards ? end - 1 - k : first + k),
                      walk->upwards ? bottom - 1 - i : top + i);
}

void tile_layer_visit(const TileLayer *layer, Box area, Box reach, TileOrder order, CellRunVisitor *visit,
                      void *context) {
    Walk walk = {.layer = layer,
                 .cells = cells_touching(layer, area, reach),
                 .leftwards = order == TILES_LEFT_DOWN || order == TILES_LEFT_UP,
                 .upwards = order == TILES_RIGHT_UP || order == TILES_LEFT_UP,
                 .visit = visit,
                 .context = context};
    if (pixel_box_is_empty(walk.cells)) return;
    int32_t top = chunk_of(walk.cells.top), bottom = chunk_of(walk.cells.bottom - 1);
    if (top == bottom) { /* As for most bodies. */
        visit_band(&walk, top);
        return;
    }
    size_t first = seek(layer, INT32_MIN, top), end = seek(layer, INT32_MIN, bottom + 1);
    while (first < end) {
        int32_t band = chunk_at(layer, walk.upwards ? end - 1 : first)->row;
        visit_band(&walk, band);
        if (walk.upwards)
            end = seek(layer, INT32_MIN, band);
        else
            first = seek(layer, INT32_MIN, band + 1);
    }
}

typedef struct SolidWalk {
    const TileLayer *layer;
    Box area;
    TileSolidVisitor *visit;
    void *context;
} SolidWalk;

static void offer_solid(const SolidWalk *walk, const TileSolid *piece, Vector corner, Vector scale) {
    TileSolid solid = {
        {corner.x + piece->box.left * scale.x, corner.y + piece->box.top * scale.y,
         corner.x + piece->box.right * scale.x, corner.y + piece->box.bottom * scale.y},
        corner.y + piece->top_at_left * scale.y,
        corner.y + piece->top_at_right * scale.y,
        piece->shape,
        piece->one_way || walk->layer->solidity == TILES_ONE_WAY,
    };
    Box box = solid.box, area = walk->area;
    if (box.left <= area.right && area.left <= box.right && box.top <= area.bottom && area.top <= box.bottom)
        walk->visit(walk->context, &solid);
}

static void offer_whole_cell(const SolidWalk *walk, const TileSet *set, Vector corner) {
    static const TileSolid box = {{0, -1, 1, 0}, -1, -1, SOLID_BOX, false};
    const TileLayer *layer = walk->layer;
    size_t count = layer->stretched ? 0 : set->cell_piece_count;
    if (count == 0) offer_solid(walk, &box, corner, (Vector){layer->layout.width, layer->layout.height});
    for (size_t k = 0; k < count; k++) offer_solid(walk, &set->pieces[k].solid, corner, (Vector){1, 1});
}

static void offer_solids(void *context, CellRun run) {
    const SolidWalk *walk = context;
    const TileLayer *layer = walk->layer;
    const TileSet *set = tile_set_of(layer->tile_set);
    for (int i = 0; i < run.count; i++) {
        const Tile *tile = tile_set_find(set, run.cells[i]);
        if (!tile) continue;
        Vector corner = {run.corner.x + i * run.step.x, run.corner.y + i * run.step.y}, scale = {1, 1};
        if (!tile->shaped && layer->solidity != TILES_PASSABLE) offer_whole_cell(walk, set, corner);
        if (layer->stretched) {
            scale =
                (Vector){layer->layout.width / tile->drawn_width, layer->layout.height / tile->drawn_height};
            corner = (Vector){corner.x - tile->inset_x * scale.x, corner.y + tile->inset_y * scale.y};
        }
        for (uint32_t k = tile->first_piece; k < tile->first_piece + tile->piece_count; k++)
            if (piece_belongs_to(&set->pieces[k], run.cells[i]))
                offer_solid(walk, &set->pieces[k].solid, corner, scale);
    }
}

void tile_layer_visit_solids(const TileLayer *layer, Box area, TileSolidVisitor *visit, void *context) {
    SolidWalk walk = {layer, area, visit, context};
    tile_layer_visit(layer, area, solid_reach(layer), TILES_RIGHT_DOWN, offer_solids, &walk);
}
