#include "scene/drawing.h"

typedef struct DrawingBlock {
    struct DrawingBlock *previous;
    _Alignas(8) char bytes[POOL_LARGEST_BLOCK - 8];
} DrawingBlock;

/* Only its pool is used. */
static const ObjectClass block_class = {.size = sizeof(DrawingBlock)};

void *drawing_hold(Drawing *drawing, void *object) {
    drawing->content.held.heap = &object_store(drawing)->heap;
    if (object) *array_push(&drawing->content.held) = object;
    return object;
}

void *drawing_allocate_anew(Drawing *drawing, size_t size) {
    DrawingContent *content = &drawing->content;
    Store *store = object_store(drawing);
    if (size > sizeof content->block->bytes) {
        Blob *blob = drawing_hold(drawing, blob_create(store, NULL, size));
        return blob ? blob->bytes : NULL;
    }
    Pool *pool = content->block ? pool_of(content->block) : &store_pool(store, &block_class)->pool;
    DrawingBlock *block = pool_take(pool);
    if (!block) return NULL;
    block->previous = content->block;
    content->block = block;
    content->room = block->bytes + size;
    content->end = block->bytes + sizeof block->bytes;
    content->calls.heap = &store->heap; /* brush_add needs a block first. */
    return block->bytes;
}

void drawing_clear(Drawing *drawing) {
    DrawingContent *content = &drawing->content;
    while (content->held.count > 0) object_release(content->held.items[--content->held.count]);
    for (DrawingBlock *previous = NULL; content->block; content->block = previous) {
        previous = content->block->previous;
        pool_give_back(content->block);
    }
    array_free(&content->held);
    array_free(&content->calls);
    *content = (DrawingContent){.backdrop = COLOR_TRANSPARENT};
}

static void clear(void *self) {
    drawing_clear(self);
}

const ObjectClass drawing_class = {
    .size = sizeof(Drawing),
    .state_end = sizeof(Object),
    .defaults = &(const Drawing){.content.backdrop = COLOR_TRANSPARENT},
    .dispose = clear,
    .restored = clear,
};

void drawing_take(Drawing *drawing, Drawing *source) {
    drawing_clear(drawing);
    drawing->content = source->content;
    source->content = (DrawingContent){.backdrop = COLOR_TRANSPARENT};
}

void drawing_append(Drawing *drawing, Drawing *source, size_t first, size_t count) {
    size_t had = drawing->content.calls.count;
    if (count == 0) return;
    drawing_hold(drawing, object_retain(source));
    drawing->content.calls.heap = &object_store(drawing)->heap;
    array_resize(&drawing->content.calls, had + count);
    const BrushCall *calls = source->content.calls.items + first;
    memcpy(drawing->content.calls.items + had, calls, count * sizeof *calls);
}

Drawing *figure_own_drawing(Figure *figure) {
    FigureExtras *extras = figure_own_extras(figure);
    if (extras && !extras->drawing) extras->drawing = object_create(object_store(figure), &drawing_class);
    return extras ? extras->drawing : NULL;
}
