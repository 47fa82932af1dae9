#include "render/cpu/items.h"

static const DrawRun *run_of(const ItemContext *context, const BinItem *item) {
    return &context->frame->runs.items[item->run & ITEM_RUN];
}

/* Of a strip, only the quad's bounds are set. */
static bool place_item(const ItemContext *context, const Bins *slice, const BinItem *item, Quad *quad) {
    if (item->run & ITEM_IS_STRIP) {
        quad->bounds = slice->strips.strips.items[item->index].bounds;
        return true;
    }
    DrawRun plain = run_on_layer(*run_of(context, item));
    return find_quad(context->frame, &plain, &context->frame->instances.items[item->index], quad);
}

static void paint_placed(const ItemContext *context, Tile *tile, const Bins *slice, const BinItem *item,
                         const Quad *quad) {
    if (item->run & ITEM_IS_STRIP)
        context->painter->paint_strip(tile, &slice->strips.strips.items[item->index],
                                      slice->strips.edges.items);
    else
        paint_quad(context, tile, &context->frame->instances.items[item->index], quad);
}

/* Readies the tile's layer, transparent within `bounds`. */
static Tile *begin_layer(Tile *tile, PixelBox bounds) {
    Tile *layer = tile + 1;
    layer->box = tile->box;
    layer->topmost_first = false;
    layer->is_all_open = tile->is_all_open;
    memcpy(layer->open, tile->open, sizeof tile->open);
    bounds = pixel_box_intersect(bounds, tile->box);
    memset(layer->pixels + (ptrdiff_t)(bounds.top - tile->box.top) * TILE_SIZE, 0,
           (size_t)(bounds.bottom - bounds.top) * TILE_SIZE * sizeof *layer->pixels);
    return layer;
}

static void end_layer(const ItemContext *context, Tile *tile, const BinItem *item, PixelBox bounds) {
    context->painter->blend_layer(tile, tile + 1, bounds, run_of(context, item)->material,
                                  context->frame->masks.items);
}

static void add_light(const ItemContext *context, Tile *sum, const Bins *slice, const BinItem *item) {
    Quad quad;
    if (!place_item(context, slice, item, &quad)) return;
    bool is_masked = run_of(context, item)->material.mask;
    paint_placed(context, is_masked ? begin_layer(sum, quad.bounds) : sum, slice, item, &quad);
    if (is_masked) end_layer(context, sum, item, quad.bounds);
}

/* Adds the lights that follow an ambient item, in this slice and the later ones. */
static void add_lights(const ItemContext *context, Tile *sum, const Bins *slice, const BinItem *ambient) {
    size_t next = (size_t)(ambient - slice->tiles.items[context->bin].items.items) + 1;
    for (; slice < context->end_slice; slice++, next = 0) {
        const Bin *bin = &slice->tiles.items[context->bin];
        for (; next < bin->items.count; next++) {
            if (run_of(context, &bin->items.items[next])->material.blend != BLEND_LIGHT) return;
            add_light(context, sum, slice, &bin->items.items[next]);
        }
    }
}

void paint_other_item(const ItemContext *context, Tile *tile, const Bins *slice, const BinItem *item) {
    BlendMode blend = run_of(context, item)->material.blend;
    Quad quad;
    if (blend == BLEND_LIGHT || !place_item(context, slice, item, &quad)) return;
    if (!(item->run & ITEM_NEEDS_LAYER)) {
        paint_placed(context, tile, slice, item, &quad);
        return;
    }
    Tile *layer = begin_layer(tile, quad.bounds);
    paint_placed(context, layer, slice, item, &quad);
    if (blend == BLEND_AMBIENT) add_lights(context, layer, slice, item);
    end_layer(context, tile, item, quad.bounds);
}
