#include "scene/tile_set.h"

#include "assets/image.h"
#include "base/hash.h"
#include "scene/extent.h"

#include <math.h>
#include <string.h>

static const void *append(char **end, const void *items, size_t size) {
    const char *start = *end;
    if (size > 0) memcpy(*end, items, size);
    *end += size;
    return start;
}

static Box box_union(Box a, Box b) {
    return box_including(box_including(a, (Vector){b.left, b.top}), (Vector){b.right, b.bottom});
}

static void measure(TileSet *set) {
    set->drawn_reach = set->solid_reach = (Box){0, 0, 0, 0};
    for (const Tile *tile = set->tiles; tile < set->tiles + set->tile_count; tile++) {
        /* A diagonal flip swaps the two sides. */
        double side = greater(tile->drawn_width + 2 * tile->inset_x, tile->drawn_height + 2 * tile->inset_y);
        Vector corner = {tile->offset_x - tile->inset_x, tile->offset_y + tile->inset_y};
        Box drawn = {corner.x, corner.y - side, corner.x + side, corner.y};
        set->drawn_reach = box_union(set->drawn_reach, drawn);
    }
    for (size_t i = 0; i < set->piece_count; i++)
        set->solid_reach = box_union(set->solid_reach, set->pieces[i].solid.box);
}

/* Once for each run of tiles from one image. */
static void for_each_image(const Blob *blob, void (*visit)(HeldAssets *held, const void *asset)) {
    const TileSet *set = tile_set_of(blob);
    for (size_t i = 0; i < set->tile_count; i++)
        if (i == 0 || set->tiles[i].bitmap != set->tiles[i - 1].bitmap)
            visit(store_assets(object_store(blob)), image_asset(set->tiles[i].bitmap));
}

static void dispose(void *self) {
    Blob *blob = self;
    if (blob->bytes) for_each_image(blob, held_assets_release);
    blob_dispose(blob);
}

static const ObjectClass tile_set_class = {
    .size = sizeof(Blob),
    .state_end = sizeof(Object),
    .defaults = &(const Blob){.size = 0},
    .dispose = dispose,
};

Blob *tile_set_create(Store *store, const TileSet *parts) {
    size_t tiles = parts->tile_count * sizeof(Tile), frames = parts->frame_count * sizeof(TileFrame),
           pieces = parts->piece_count * sizeof(TilePiece);
    Blob *blob = blob_create_as(store, &tile_set_class, NULL, sizeof(TileSet) + tiles + frames + pieces);
    if (!blob) return NULL;
    TileSet *set = (void *)blob->bytes;
    char *end = (char *)(set + 1);
    *set = *parts;
    set->tiles = append(&end, parts->tiles, tiles);
    set->frames = append(&end, parts->frames, frames);
    set->pieces = append(&end, parts->pieces, pieces);
    set->digest = hash_bytes((const char *)(set + 1), tiles + frames + pieces);
    measure(set);
    for_each_image(blob, held_assets_retain);
    return blob;
}

const TileSet *tile_set_of(const Blob *blob) {
    static const TileSet empty = {.tiles = NULL};
    return blob ? (const void *)blob->bytes : &empty;
}

const Tile *tile_set_search(const TileSet *set, uint32_t number) {
    size_t low = 0, high = set->tile_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set->tiles[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set->tile_count && set->tiles[low].number == number ? &set->tiles[low] : NULL;
}

const Tile *tile_set_frame(const TileSet *set, const Tile *tile, double seconds) {
    if (tile->frame_count == 0) return tile;
    const TileFrame *frame = set->frames + tile->first_frame;
    double length = frame[tile->frame_count - 1].end;
    /* The slack keeps a sum of steps that falls just short of a frame's end from showing it once more. */
    double time = length > 0 ? fmod(seconds * 1000 + 1e-3, length) : -1;
    while (frame->end <= time) frame++;
    return &set->tiles[frame->tile];
}
