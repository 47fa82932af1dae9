#include "render/cpu/bins.h"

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
static uint64_t hash_instance(const DrawInstance *instance, const Source *sources, uint64_t run_hash) {
    uint64_t detail = instance->shape == DRAW_IMAGE ? sources[instance->region].hash : instance->region;
    uint64_t style = instance->shape | (uint32_t)instance->flags << 8 | (uint32_t)instance->roundness << 16;
    return hash_add(hash_words(detail, instance, offsetof(DrawInstance, region)), style ^ run_hash);
}

static inline void add_item(Bins *bins, int columns, PixelBox bounds, BinItem item, uint32_t color,
                            uint32_t cost, uint64_t hash) {
    unsigned left = (unsigned)bounds.left / TILE_SIZE, right = (unsigned)(bounds.right - 1) / TILE_SIZE;
    unsigned top = (unsigned)bounds.top / TILE_SIZE, bottom = (unsigned)(bounds.bottom - 1) / TILE_SIZE;
    for (size_t row = top; row <= bottom; row++) {
        for (size_t column = left; column <= right; column++) {
            Bin *bin = &bins->tiles.items[row * (size_t)columns + column];
            *array_push(&bin->items) = item;
            bin->hash = hash_add(bin->hash, hash);
            bin->opaque_count += color >= COLOR_BLACK;
            bin->cost += cost;
        }
    }
}

static void add_polygon(Bins *bins, int columns, const DrawFrame *frame, const DrawRun *run,
                        const DrawInstance *instance, uint32_t index, uint64_t run_hash) {
    size_t first = bins->strips.strips.count;
    strips_add_polygon(&bins->strips, frame, run, instance);
    for (size_t i = first; i < bins->strips.strips.count; i++) {
        const Strip *strip = &bins->strips.strips.items[i];
        if (pixel_box_is_empty(strip->bounds)) continue;
        const Edge *edges = bins->strips.edges.items + strip->first_edge;
        uint64_t hash = hash_words(hash_add(run_hash, strip->color), &strip->bounds, sizeof strip->bounds);
        if (strip->glows) hash = hash_words(hash, edges - GLOW_ENTRIES, GLOW_ENTRIES * sizeof *edges);
        add_item(bins, columns, strip->bounds, (BinItem){(uint32_t)i, index | ITEM_IS_STRIP}, strip->color,
                 CHEAP_COST, hash_words(hash, edges, strip->edge_count * sizeof *edges));
    }
}

/* A mask too counts by its shape, and not by its number. */
static uint64_t hash_run(const DrawFrame *frame, const DrawRun *run) {
    Material material = run->material;
    uint64_t hash =
        hash_add(1, (uint64_t)material.flash << 32 | (uint32_t)material.blend << 16 | material.filter);
    for (uint32_t number = material.mask; number; number = frame->masks.items[number - 1].outer)
        hash = hash_words(hash, (const char *)&frame->masks.items[number - 1] + offsetof(DrawMask, center_x),
                          sizeof(DrawMask) - offsetof(DrawMask, center_x));
    return hash_words(hash, &run->clip, sizeof run->clip);
}

static inline uint32_t cost_of(const DrawInstance *instance, const Quad *quad) {
    if (instance->shape != DRAW_RECTANGLE || instance->flags || instance->roundness ||
        quad->fit == FIT_SMOOTH || quad->color < COLOR_BLACK)
        return CHEAP_COST;
    PixelBox box = quad->bounds;
    return (uint32_t)(lesser_int(box.right - box.left, TILE_SIZE) *
                      lesser_int(box.bottom - box.top, TILE_SIZE));
}

static void add_run(Bins *bins, int columns, const DrawFrame *frame, const Source *sources, uint32_t index) {
    const DrawRun *run = &frame->runs.items[index];
    uint64_t run_hash = hash_run(frame, run);
    DrawRun plain = run_on_layer(*run);
    if (needs_layer(run->material)) {
        run = &plain;
        index |= ITEM_NEEDS_LAYER;
    }
    size_t end = run->end < bins->end ? run->end : bins->end;
    for (size_t i = run->first > bins->first ? run->first : bins->first; i < end; i++) {
        const DrawInstance *instance = &frame->instances.items[i];
        Quad quad;
        if (instance->shape == DRAW_POLYGON)
            add_polygon(bins, columns, frame, run, instance, index, run_hash);
        else if (find_quad(frame, run, instance, &quad))
            add_item(bins, columns, quad.bounds, (BinItem){(uint32_t)i, index}, quad.color,
                     index & ITEM_NEEDS_LAYER ? CHEAP_COST : cost_of(instance, &quad),
                     hash_instance(instance, sources, run_hash));
    }
}

static void empty_bins(Bins *bins, size_t tile_count) {
    while (bins->tiles.count < tile_count) *array_push(&bins->tiles) = (Bin){0};
    for (size_t i = 0; i < tile_count; i++) {
        Bin *bin = &bins->tiles.items[i];
        bin->hash = bin->cost = bin->items.count = bin->opaque_count = 0;
    }
    strips_clear(&bins->strips);
}

void bins_fill(Bins *bins, const DrawFrame *frame, const Source *sources) {
    PixelBox area = pass_area(bins->pass);
    int columns = tiles_across(area.right);
    empty_bins(bins, (size_t)columns * (size_t)tiles_across(area.bottom));
    for (uint32_t run = bins->pass->first_run;
         run < bins->pass->end_run && frame->runs.items[run].first < bins->end; run++)
        if (frame->runs.items[run].end > bins->first) add_run(bins, columns, frame, sources, run);
}

void bins_free(Bins *bins) {
    for (size_t i = 0; i < bins->tiles.count; i++) array_free(&bins->tiles.items[i].items);
    array_free(&bins->tiles);
    strips_free(&bins->strips);
}
