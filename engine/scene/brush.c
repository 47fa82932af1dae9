#include "scene/brush.h"

#include "scene/emitter.h"

void brush_end(Brush *brush) {
    object_assign(&brush->drawing, NULL);
}

void brush_clear(Brush *brush) {
    drawing_clear(brush->drawing);
    brush->style = NULL;
    brush->picture = NULL;
}

static void dispose(void *self) {
    brush_end(self);
}

const ObjectClass brush_class = {
    .size = sizeof(Brush),
    .state_end = sizeof(Transform),
    .defaults = &(const Brush){.look = TRANSFORM_DEFAULTS},
    .references = transform_references,
    .dispose = dispose,
};

/* A clone of the object that the drawing holds: `last`, if that is still like it. */
static inline void *share_clone(Drawing *drawing, void *last, const void *object, size_t state_end) {
    if (last && memcmp((Object *)last + 1, (const Object *)object + 1, state_end - sizeof(Object)) == 0)
        return last;
    return drawing_hold(drawing, object_clone(object));
}

bool brush_share_style(Brush *brush) {
    brush->style = share_clone(brush->drawing, brush->style, brush->look.style, sizeof(Style));
    return brush->style != NULL;
}

bool brush_share_picture(Brush *brush, const Picture *picture) {
    brush->picture = share_clone(brush->drawing, brush->picture, picture, picture_class.state_end);
    return brush->picture != NULL;
}

Style *brush_own_style(Brush *brush, Transform *added) {
    Style *style = drawing_allocate(brush->drawing, sizeof *style);
    if (style) added->style = memcpy(style, transform_style(added), sizeof *style);
    return style;
}

Blob *brush_blob(Brush *brush, const void *bytes, size_t size) {
    Blob *blob = drawing_allocate(brush->drawing, sizeof *blob + size + 1);
    if (!blob) return NULL;
    *blob = (Blob){.size = size, .bytes = (char *)(blob + 1)};
    if (bytes) memcpy(blob->bytes, bytes, size);
    blob->bytes[size] = '\0';
    return blob;
}

static FigureExtras *own_extras(Drawing *drawing, Figure *added) {
    if (added->extras) return added->extras;
    added->extras = drawing_allocate(drawing, sizeof *added->extras);
    if (added->extras) *added->extras = *(const FigureExtras *)figure_extras_class.defaults;
    return added->extras;
}

Drawing *brush_attach_drawing(Drawing *group, Figure *copy) {
    if (!own_extras(group, copy)) return NULL;
    return copy->extras->drawing = drawing_hold(group, object_create(object_store(group), &drawing_class));
}

Drawing *brush_add_group(Brush *brush) {
    Figure *group = drawing_add_figure(brush->drawing, FIGURE_GROUP, transform_class.defaults);
    if (!group) return NULL;
    group->transform->opacity = brush->look.opacity;
    return brush_attach_drawing(brush->drawing, group);
}

Figure *brush_copy_figure(Drawing *group, const Figure *figure, Figure *parent) {
    const Transform *clone = drawing_hold(group, object_clone(figure->transform));
    Figure *copy = clone ? drawing_add_figure(group, (FigureKind)figure->kind, clone) : NULL;
    if (!copy || (parent && !own_extras(group, copy))) return NULL;
    if (parent) copy->extras->parent = figure_link(parent);
    copy->name_number = figure->name_number;
    copy->sort_key = figure_in_scene(figure) ? figure->sort_key : (uint32_t)group->content.figures.count;
    Emitter *emitter = transform_style(clone)->emitter;
    if (emitter && emitter_is_drawn_by(transform_style(figure->transform)->emitter, figure))
        emitter->owner_serial = copy->serial;
    return copy;
}

static int compare_sort_keys(const void *a, const void *b) {
    uint32_t first = (*(Figure *const *)a)->sort_key, second = (*(Figure *const *)b)->sort_key;
    return (first > second) - (first < second);
}

void brush_order_copies(Drawing *group) {
    if (group->content.figures.count < 2) return;
    qsort((void *)group->content.figures.items, group->content.figures.count, sizeof(Figure *),
          compare_sort_keys);
}
