#include "render/cpu/bins.h"

#include <string.h>

static uint64_t hash_words(uint64_t hash, const void *data, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)data + offset, sizeof word);
        hash = hash_add(hash, word);
    }
    return hash;
}

Source source_of(const DrawRegion *region) {
    if (region->width <= 0 || region->height <= 0) return (Source){0};
    const Bitmap *bitmap = region->bitmap;
    int32_t identity[] = {(int32_t)bitmap->id, (int32_t)bitmap->revision, region->x, region->y, region->width,
                          region->height};
    uint32_t *corner = bitmap->pixels + (ptrdiff_t)region->y * bitmap->width + region->x;
    return (Source){{corner, region->width, region->height, bitmap->width},
                    hash_words(1, identity, sizeof identity)};
}

/* A region counts by what it shows, since its index shifts from frame to frame. */
static uint64_t hash_instance(const DrawInstance *instance, const Source *sources) {
    uint64_t detail = instance->shape == DRAW_IMAGE ? sources[instance->region].hash : instance->region;
    uint64_t style = (uint64_t)instance->shape << 16 | instance->flags;
    return hash_add(hash_words(detail, instance, offsetof(DrawInstance, region)), style);
}

static inline void add_item(Bins *bins, int columns, PixelBox bounds, uint32_t item, uint32_t color,
                            uint64_t hash) {
    unsigned left = (unsigned)bounds.left / TILE_SIZE, right = (unsigned)(bounds.right - 1) / TILE_SIZE;
    unsigned top = (unsigned)bounds.top / TILE_SIZE, bottom = (unsigned)(bounds.bottom - 1) / TILE_SIZE;
    for (size_t row = top; row <= bottom; row++) {
        for (size_t column = left; column <= right; column++) {
            Bin *bin = &bins->tiles.items[row * (size_t)columns + column];
            *array_push(&bin->items) = item;
            bin->hash = hash_add(bin->hash, hash);
            bin->opaque_count += color >= COLOR_BLACK;
        }
    }
}

static void add_polygon(Bins *bins, const DrawFrame *frame, const DrawInstance *instance) {
    size_t first = bins->strips.strips.count;
    strips_add_polygon(&bins->strips, frame, instance);
    for (size_t i = first; i < bins->strips.strips.count; i++) {
        const Strip *strip = &bins->strips.strips.items[i];
        if (pixel_box_is_empty(strip->bounds)) continue;
        const Edge *edges = bins->strips.edges.items + strip->first_edge;
        uint64_t hash = hash_words(hash_add(1, strip->color), edges, strip->edge_count * sizeof *edges);
        add_item(bins, tiles_across(frame->width), strip->bounds, (uint32_t)i | ITEM_IS_STRIP, strip->color,
                 hash);
    }
}

static void empty_bins(Bins *bins, size_t tile_count) {
    while (bins->tiles.count < tile_count) *array_push(&bins->tiles) = (Bin){0};
    for (size_t i = 0; i < tile_count; i++) {
        Bin *bin = &bins->tiles.items[i];
        bin->hash = bin->items.count = bin->opaque_count = 0;
    }
    strips_clear(&bins->strips);
}

void bins_fill(Bins *bins, const DrawFrame *frame, const Source *sources, size_t first, size_t end) {
    int columns = tiles_across(frame->width);
    empty_bins(bins, (size_t)columns * (size_t)tiles_across(frame->height));
    for (size_t i = first; i < end; i++) {
        const DrawInstance *instance = &frame->instances.items[i];
        Quad quad;
        if (instance->shape == DRAW_POLYGON)
            add_polygon(bins, frame, instance);
        else if (find_quad(frame, instance, &quad))
            add_item(bins, columns, quad.bounds, (uint32_t)i, quad.color, hash_instance(instance, sources));
    }
}

void bins_free(Bins *bins) {
    for (size_t i = 0; i < bins->tiles.count; i++) array_free(&bins->tiles.items[i].items);
    array_free(&bins->tiles);
    strips_free(&bins->strips);
}
