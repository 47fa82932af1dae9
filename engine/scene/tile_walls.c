#include "scene/tile_walls.h"

#include "base/random.h"

enum { MARGIN = 2 }; /* The open cell beyond those written, and the frame. */

static int64_t span(int32_t low, int32_t high) {
    return (int64_t)high - low + MARGIN + MARGIN;
}

bool tile_walls_fit(const TileLayer *layer) {
    PixelBox box = layer->written;
    return span(box.left, box.right) * span(box.top, box.bottom) <= WALLS_CELL_LIMIT;
}

static uint64_t pair(int32_t high, int32_t low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

/* Of all that decides the array's size and its moves. */
static uint64_t shape_digest(const TileLayer *layer) {
    PixelBox box = layer->written;
    const TileLayout *layout = &layer->layout;
    uint64_t kind = (uint64_t)layout->arrangement * 4 + (uint64_t)layout->shifts_even * 2 + layout->hexagonal;
    return random_mix(random_mix(random_mix(kind + 1) + pair(box.left, box.top)) +
                      pair(box.right, box.bottom));
}

static uint64_t source_digest(const TileLayer *layer) {
    return shape_digest(layer) + layer->digest +
           random_mix(tile_set_of(layer->tile_set)->digest + layer->solidity);
}

static TileWalls *current_walls(const TileLayer *layer) {
    TileWalls *walls = layer->walls ? (TileWalls *)(void *)layer->walls->bytes : NULL;
    return walls && walls->source == source_digest(layer) ? walls : NULL;
}

static void set_open(TileWalls *walls, int32_t index, bool is_open) {
    if (tile_walls_is_open(walls, index) == is_open) return;
    walls->cells[index] ^= WALLS_OPEN;
    walls->digest ^= random_mix((uint64_t)index);
}

static void read_row(TileWalls *walls, const TileLayer *layer, int32_t row) {
    Cell cells[256], last = 0;
    bool is_open = true;
    for (int32_t column = 1; column < walls->width - 1;) {
        CellPlace place = {walls->first.column + column, walls->first.row + row};
        int count = lesser_int(COUNT_OF(cells), walls->width - 1 - column);
        tile_layer_read(layer, place, cells, (size_t)count);
        for (int i = 0; i < count; i++, column++, place.column++) {
            if (cells[i] != last) is_open = !tile_layer_blocks(layer, cells[i]);
            last = cells[i];
            walls->cells[row * walls->width + column] = lattice_parity(&layer->layout, place) ? WALLS_ODD : 0;
            set_open(walls, row * walls->width + column, is_open);
        }
    }
}

static TileWalls *build(TileLayer *layer) {
    PixelBox box = layer->written;
    int32_t width = (int32_t)span(box.left, box.right), height = (int32_t)span(box.top, box.bottom);
    size_t size = sizeof(TileWalls) + ((size_t)width * (size_t)height + 7) / 8 * 8;
    object_release(layer->walls);
    layer->walls = blob_create(object_store(layer), NULL, size);
    if (!layer->walls) return NULL;
    TileWalls *walls = memset(layer->walls->bytes, 0, size);
    walls->source = source_digest(layer);
    walls->digest = shape_digest(layer);
    walls->first = (CellPlace){box.left - MARGIN, box.top - MARGIN};
    walls->width = width;
    walls->height = height;
    for (int parity = 0; parity < 2; parity++)
        for (int move = 0; move < MOVE_LIMIT; move++) {
            CellPlace next = lattice_neighbour(&layer->layout, (CellPlace){parity, parity}, move);
            walls->offsets[parity][move] = (next.row - parity) * width + next.column - parity;
        }
    for (int32_t row = 1; row < height - 1 && !pixel_box_is_empty(box); row++) read_row(walls, layer, row);
    return walls;
}

TileWalls *tile_walls_of(TileLayer *layer) {
    TileWalls *walls = current_walls(layer);
    return walls || !tile_walls_fit(layer) ? walls : build(layer);
}

bool tile_walls_write(TileLayer *layer, CellPlace place, Cell cell) {
    TileWalls *walls = current_walls(layer);
    PixelBox before = layer->written;
    if (!tile_layer_write(layer, place, &cell, 1)) return false;
    if (walls && memcmp(&before, &layer->written, sizeof before) == 0) {
        set_open(walls, tile_walls_index(walls, place), !tile_layer_blocks(layer, cell));
        walls->source = source_digest(layer);
    }
    return true;
}
