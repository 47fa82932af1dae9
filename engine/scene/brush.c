#include "scene/brush.h"

#include "scene/emitter.h"

void brush_end(Brush *brush) {
    object_assign(&brush->drawing, NULL);
}

void brush_clear(Brush *brush) {
    drawing_clear(brush->drawing);
    brush->style = NULL;
    brush->picture = NULL;
    brush->shared_look = NULL;
}

/* Unlike a clone, it shares the shader, whose uniforms a script may go on setting. */
static Style *copy_style(const Style *style) {
    Style *copy = object_create(object_store(style), &style_class);
    if (!copy) return NULL;
    memcpy((Object *)copy + 1, (const Object *)style + 1, sizeof *copy - sizeof(Object));
    for (const Reference *reference = style_class.references; reference->offset; reference++)
        object_retain(object_target(copy, reference));
    return copy;
}

/* `saved` takes over the brush's references, of which a look has only these two. */
bool brush_save_look(Brush *brush, Transform *saved) {
    *saved = brush->look;
    Style *copy = saved->style ? copy_style(saved->style) : NULL;
    if (saved->style && !copy) return false;
    brush->look.style = copy;
    object_retain(saved->fill.spelling);
    return true;
}

void brush_restore_look(Brush *brush, const Transform *saved) {
    object_release(brush->look.style);
    object_release(brush->look.fill.spelling);
    memcpy((Object *)brush + 1, (const Object *)saved + 1, sizeof *saved - sizeof(Object));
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

/* Whether two objects agree from one offset to another. For so few words, a call of memcmp would take longer.
 */
__attribute__((always_inline)) static inline bool agree(const void *a, const void *b, size_t from,
                                                        size_t to) {
    uint64_t differences = 0;
#pragma GCC unroll 32
    for (size_t at = from; at < to; at += sizeof differences) {
        uint64_t first = 0, second = 0;
        size_t size = to - at < sizeof first ? to - at : sizeof first;
        memcpy(&first, (const char *)a + at, size);
        memcpy(&second, (const char *)b + at, size);
        differences |= first ^ second;
    }
    return differences == 0;
}

/* Has the drawing hold a clone of the object, unless `last` is still like it. */
static inline void *share_clone(Drawing *drawing, void *last, const void *object, size_t state_end) {
    if (last && memcmp((Object *)last + 1, (const Object *)object + 1, state_end - sizeof(Object)) == 0)
        return last;
    return drawing_hold(drawing, object_clone(object));
}

static Transform *copy_look(Drawing *drawing, const Transform *look, Style *style) {
    Transform *copy = drawing_allocate(drawing, sizeof *copy);
    if (!copy) return NULL;
    memcpy(copy, look, sizeof *copy);
    copy->style = style;
    copy->fill.spelling = NULL;
    return copy;
}

_Static_assert(offsetof(Transform, fill) == offsetof(Transform, style) + sizeof(Style *), "see share_look");

/* The fill changes so often that each call has its own. */
static inline bool share_look(Brush *brush) {
    const Transform *look = &brush->look, *last = brush->shared_look;
    Style *style = NULL;
    if (look->style) {
        style = brush->style = share_clone(brush->drawing, brush->style, look->style, sizeof *style);
        if (!style) return false;
    }
    if (last && last->style == style && agree(last, look, sizeof(Object), offsetof(Transform, style)) &&
        agree(last, look, offsetof(Transform, fill) + sizeof(Paint), sizeof *look))
        return true;
    return (brush->shared_look = copy_look(brush->drawing, look, style)) != NULL;
}

BrushCall *brush_add(Brush *brush, FigureKind kind) {
    if (!share_look(brush)) return NULL;
    BrushCall *call = array_push(&brush->drawing->content.calls);
    *call = (BrushCall){.look = brush->shared_look, .fill = brush->look.fill.color, .kind = kind};
    return call;
}

BrushCall *brush_add_picture(Brush *brush, const Picture *picture) {
    brush->picture = share_clone(brush->drawing, brush->picture, picture, picture_class.state_end);
    BrushCall *call = brush->picture ? brush_add(brush, FIGURE_IMAGE) : NULL;
    if (call) call->picture = brush->picture;
    return call;
}

Style *brush_own_style(Brush *brush, BrushCall *call) {
    Style *style = drawing_allocate(brush->drawing, sizeof *style);
    const Transform *look = style ? copy_look(brush->drawing, call->look, style) : NULL;
    if (!look) return NULL;
    memcpy(style, transform_style(call->look), sizeof *style);
    call->look = look;
    return style;
}

/* Its transform is a shallow copy of this one. */
static Figure *add_figure(Drawing *drawing, FigureKind kind, const Transform *transform) {
    struct {
        Figure figure;
        Transform transform;
    } *added = drawing_allocate(drawing, sizeof *added);
    if (!added) return NULL;
    memcpy(&added->transform, transform, sizeof *transform);
    /* Links to it come only from its own drawing and end with it, so one serial serves all. */
    added->figure = (Figure){.transform = &added->transform, .kind = kind, .serial = UINT64_MAX};
    *array_push(&drawing->content.calls) = (BrushCall){.whole = &added->figure, .kind = FIGURE_GROUP};
    return &added->figure;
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
    Figure *group = add_figure(brush->drawing, FIGURE_GROUP, transform_class.defaults);
    if (!group) return NULL;
    group->transform->opacity = brush->look.opacity;
    return brush_attach_drawing(brush->drawing, group);
}

Figure *brush_copy_figure(Drawing *group, const Figure *figure, Figure *parent) {
    const Transform *clone = drawing_hold(group, object_clone(figure->transform));
    Figure *copy = clone ? add_figure(group, (FigureKind)figure->kind, clone) : NULL;
    if (!copy || (parent && !own_extras(group, copy))) return NULL;
    if (parent) copy->extras->parent = figure_link(parent);
    copy->name_number = figure->name_number;
    copy->sort_key = figure_in_scene(figure) ? figure->sort_key : (uint32_t)group->content.calls.count;
    Emitter *emitter = transform_style(clone)->emitter;
    if (emitter && emitter_is_drawn_by(transform_style(figure->transform)->emitter, figure))
        emitter->owner_serial = copy->serial;
    return copy;
}

static int compare_sort_keys(const void *a, const void *b) {
    uint32_t first = ((const BrushCall *)a)->whole->sort_key,
             second = ((const BrushCall *)b)->whole->sort_key;
    return (first > second) - (first < second);
}

void brush_order_copies(Drawing *group) {
    if (group->content.calls.count < 2) return;
    qsort(group->content.calls.items, group->content.calls.count, sizeof(BrushCall), compare_sort_keys);
}
