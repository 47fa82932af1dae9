#include "scene/drawing.h"

void drawing_clear(Drawing *drawing) {
    DrawingContent *content = &drawing->content;
    /* Last first, so that the pools hand the blocks out again in the order that they had. */
    while (content->figures.count > 0) object_release(content->figures.items[--content->figures.count]);
    array_free(&content->figures);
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

Figure *drawing_add(Drawing *drawing, FigureKind kind, Transform *transform) {
    Store *store = object_store(drawing);
    Figure *figure = transform ? object_create(store, &figure_class) : NULL;
    if (!figure) {
        object_release(transform);
        return NULL;
    }
    figure->transform = transform;
    figure->kind = kind;
    /* Links to it come only from its own drawing and end with it, so one serial serves all. */
    figure->serial = UINT64_MAX;
    drawing->content.figures.heap = &store->heap;
    return *array_push(&drawing->content.figures) = figure;
}

Drawing *figure_own_drawing(Figure *figure) {
    FigureExtras *extras = figure_own_extras(figure);
    if (extras && !extras->drawing) extras->drawing = object_create(object_store(figure), &drawing_class);
    return extras ? extras->drawing : NULL;
}
