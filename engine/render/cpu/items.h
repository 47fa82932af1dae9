/* Paints the items of a bin into a tile. */
#pragma once

#include "render/cpu/bins.h"
#include "render/cpu/painter.h"

/* A tile is followed in memory by its layers: one for the sum of the lights, and one for a masked light. */
enum { TILES_PER_THREAD = 3 };

/* What the items of one tile refer to. */
typedef struct ItemContext {
    const Painter *painter;
    const DrawFrame *frame;
    const Source *sources;
    const Bins *first_slice, *end_slice; /* Of the tile's pass. */
    size_t bin;
} ItemContext;

static inline void paint_quad(const ItemContext *context, Tile *tile, const DrawInstance *instance,
                              const Quad *quad) {
    const Painter *painter = context->painter;
    if (instance->shape != DRAW_IMAGE) {
        painter->paint_shape(tile, instance, quad);
        return;
    }
    PaintImage *paint_image = quad->fit == FIT_TEXELS ? painter->copy_image : painter->sample_image;
    paint_image(tile, instance, quad, &context->sources[instance->region].texels);
}

/* The rest of paint_item: strips, and what needs a layer. */
void paint_other_item(const ItemContext *context, Tile *tile, const Bins *slice, const BinItem *item);

/* `item` lies in the tile's bin of that slice. */
static inline void paint_item(const ItemContext *context, Tile *tile, const Bins *slice,
                              const BinItem *item) {
    if (item->run > ITEM_RUN) {
        paint_other_item(context, tile, slice, item);
        return;
    }
    const DrawFrame *frame = context->frame;
    const DrawInstance *instance = &frame->instances.items[item->index];
    Quad quad;
    if (find_quad(frame, &frame->runs.items[item->run], instance, &quad))
        paint_quad(context, tile, instance, &quad);
}
