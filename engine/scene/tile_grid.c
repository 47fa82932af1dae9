#include "scene/tile_grid.h"

#include <math.h>

static Sprite cutter_of(const Picture *picture, Vector cell) {
    const Sprite *grid = picture_grid(picture);
    return grid ? *grid : (Sprite){.width = cell.x, .height = cell.y};
}

static int count_along(int32_t side, double tile, const Sprite *cutter) {
    if (tile < 1) return 0;
    return (int)greater(floor((side - cutter->margin + cutter->spacing) / (tile + cutter->spacing)), 0);
}

PixelSize tile_grid_measure(const Picture *picture, Vector cell) {
    Sprite cutter = cutter_of(picture, cell);
    SubImage sheet = picture_sheet(picture);
    return (PixelSize){count_along(sheet.full_width, cutter.width, &cutter),
                       count_along(sheet.full_height, cutter.height, &cutter)};
}

static Tile cut_tile(const Picture *picture, Vector cell, int column, int row) {
    Sprite cutter = cutter_of(picture, cell);
    SubImage sheet = picture_sheet(picture);
    PixelBox box = sprite_cell_box(&cutter, column, row, (PixelSize){sheet.full_width, sheet.full_height});
    SubImage part = subimage_crop(sheet, box);
    Vector scale = {cell.x / part.full_width, cell.y / part.full_height};
    return (Tile){.bitmap = part.width > 0 ? picture_file(picture) : NULL,
                  .x = part.x,
                  .y = part.y,
                  .width = part.width,
                  .height = part.height,
                  .drawn_width = (float)(part.width * scale.x),
                  .drawn_height = (float)(part.height * scale.y),
                  .offset_x = (float)(part.left * scale.x),
                  .offset_y = (float)((part.top + part.height - part.full_height) * scale.y)};
}

static int compare_numbers(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

/* A tile that is shaped and has no pieces lets everything through. */
Blob *tile_grid_create(Store *store, const Picture *picture, Vector cell, uint32_t *solids,
                       size_t solid_count) {
    qsort(solids, solid_count, sizeof *solids, compare_numbers);
    PixelSize grid = picture ? tile_grid_measure(picture, cell) : (PixelSize){0, 0};
    Tile *tiles = malloc(((size_t)(grid.width * grid.height) + solid_count + 1) * sizeof *tiles);
    if (!tiles) return NULL;
    size_t count = 0;
    for (int row = 0; row < grid.height; row++)
        for (int column = 0; column < grid.width; column++) {
            Tile *tile = &tiles[count++];
            *tile = cut_tile(picture, cell, column, row);
            tile->number = (uint32_t)count;
            tile->shaped = !bsearch(&tile->number, solids, solid_count, sizeof *solids, compare_numbers);
        }
    for (size_t i = 0; !picture && i < solid_count; i++)
        if (i == 0 || solids[i] != solids[i - 1]) tiles[count++] = (Tile){.number = solids[i]};
    Blob *set = tile_set_create(store, &(TileSet){.tiles = tiles, .tile_count = count});
    free(tiles);
    return set;
}
