#include "scene/brush.h"

#include "scene/emitter.h"

void brush_end(Brush *brush) {
    object_assign(&brush->drawing, NULL);
    object_assign(&brush->style, NULL);
    object_assign(&brush->picture, NULL);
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

/* A new reference to a clone of the object: `last`, if that is still like it. */
static void *share_clone(void *last, const void *object) {
    Object *clone = NULL;
    memcpy((void *)&clone, last, sizeof(Object *));
    size_t size = object_class(object)->state_end - sizeof(Object);
    if (clone && memcmp(clone + 1, (const Object *)object + 1, size) == 0) return object_retain(clone);
    clone = object_clone(object);
    object_assign(last, clone);
    return clone;
}

Transform *brush_add(Brush *brush, FigureKind kind, Vector place) {
    Transform *transform = object_create(object_store(brush), &transform_class);
    if (!drawing_add(brush->drawing, kind, transform)) return NULL;
    memcpy((Object *)transform + 1, (Object *)brush + 1, sizeof(Transform) - sizeof(Object));
    transform->x = place.x;
    transform->y = place.y;
    transform->fill.spelling = NULL;
    if (!brush->look.style) return transform;
    transform->style = share_clone((void *)&brush->style, brush->look.style);
    return transform->style ? transform : NULL;
}

Transform *brush_add_picture(Brush *brush, const Picture *picture, Vector place) {
    Transform *transform = brush_add(brush, FIGURE_IMAGE, place);
    if (transform) transform->picture = share_clone((void *)&brush->picture, picture);
    return transform && transform->picture ? transform : NULL;
}

Style *brush_own_style(Transform *added) {
    Style *shared = added->style;
    if (!shared) return transform_own_style(added);
    added->style = object_clone(shared);
    object_release(shared);
    return added->style;
}

Drawing *brush_add_group(Brush *brush) {
    Transform *transform = object_create(object_store(brush), &transform_class);
    Figure *group = drawing_add(brush->drawing, FIGURE_GROUP, transform);
    if (!group) return NULL;
    transform->opacity = brush->look.opacity;
    return figure_own_drawing(group);
}

Figure *brush_copy_figure(Drawing *group, const Figure *figure, Figure *parent) {
    Figure *copy = drawing_add(group, (FigureKind)figure->kind, object_clone(figure->transform));
    if (!copy || (parent && !figure_own_extras(copy))) return NULL;
    if (parent) copy->extras->parent = figure_link(parent);
    copy->name_number = figure->name_number;
    copy->sort_key = figure_in_scene(figure) ? figure->sort_key : (uint32_t)group->content.figures.count;
    const Emitter *emitter = transform_style(figure->transform)->emitter;
    if (emitter && emitter_is_drawn_by(emitter, figure))
        copy->transform->style->emitter->owner_serial = copy->serial;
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
