/* Figures are drawn in the scene's order, which reads memory straight through, and only their instances are
 * then sorted by depth. So what is culled costs no sorting, and a scene of one layer needs none. */
#include "render/compose/compose.h"

#include "assets/glyphs.h"
#include "base/memory.h"
#include "render/compose/sprite_batch.h"

#include <string.h>

/* How many spans ahead instances are prefetched. */
enum { LOOKAHEAD = 24 };

struct Composer {
    ComposeContext context;
    ARRAY(DrawInstance) sorted;
};

Composer *composer_create(void) {
    return memory_zeroed(1, sizeof(Composer));
}

void composer_destroy(Composer *composer) {
    if (!composer) return;
    interpolation_free(&composer->context.interpolation);
    depth_sort_free(&composer->context.order);
    array_free(&composer->context.spans);
    array_free(&composer->sorted);
    free(composer);
}

void composer_remember(Composer *composer, Scene *scene) {
    interpolation_remember(&composer->context.interpolation, scene);
}

static void begin_scene(ComposeContext *context, Scene *scene, double blend, Vector share, DrawFrame *frame) {
    const Settings *settings = scene->settings;
    glyphs_next_scene();
    context->scene = scene;
    context->frame = frame;
    PixelBox area = pass_area(&frame->passes.items[frame->passes.count - 1]);
    context->size = (PixelSize){greater_int((int)round(area.right * share.x), 1),
                                greater_int((int)round(area.bottom * share.y), 1)};
    context->filter = settings->pixel_art ? FILTER_NEAREST : FILTER_LINEAR;
    context->view = interpolation_begin(&context->interpolation, scene, blend);
    Vector scale = {(double)context->size.width / settings->width,
                    (double)context->size.height / settings->height};
    context->canvas = placement_upright((Vector){0, 0}, scale);
    Placement world = view_placement(&context->view, (Vector){1, 1});
    context->world = placement_within(&context->canvas, &world);
}

static void draw_in_scene_order(ComposeContext *context, FigureSpan figures) {
    const DrawFrame *frame = context->frame;
    context->order.entries.count = context->spans.count = 0;
    for (size_t i = 0; (i = draw_sprite_batch(context, figures, i)) < figures.count; i++) {
        const Figure *figure = figures.items[i];
        size_t first = frame->instances.count;
        draw_figure(context, figure);
        if (frame->instances.count > first)
            add_to_spans(context, first, figure_depth(figure), figure_material(context, figure));
    }
    *array_push(&context->spans) = (InstanceSpan){.first = (uint32_t)frame->instances.count};
}

static void sort_by_depth(Composer *composer, DrawFrame *frame) {
    if (!depth_sort(&composer->context.order)) return;
    const DepthKey *order = composer->context.order.entries.items;
    const InstanceSpan *spans = composer->context.spans.items;
    size_t total = frame->instances.count - spans[0].first;
    array_reserve(&composer->sorted, total);
    DrawInstance *instances = frame->instances.items, *next = composer->sorted.items;
    for (size_t i = 0, count = composer->context.order.entries.count; i < count; i++) {
        if (i + LOOKAHEAD < count) __builtin_prefetch(&instances[spans[order[i + LOOKAHEAD].index].first]);
        const InstanceSpan *span = &spans[order[i].index];
        for (uint32_t at = span->first; at < span[1].first; at++) *next++ = instances[at];
    }
    memcpy(instances + spans[0].first, composer->sorted.items, total * sizeof *instances);
}

/* Spans that sorting has left side by side share a run if they share a material. */
static void add_runs(const ComposeContext *context, DrawFrame *frame) {
    const DepthKey *order = context->order.entries.items;
    const InstanceSpan *spans = context->spans.items;
    PixelBox clip = {0, 0, context->size.width, context->size.height};
    for (size_t i = 0, end = spans[0].first, count = context->order.entries.count; i < count; i++) {
        const InstanceSpan *span = &spans[order[i].index];
        end += span[1].first - span->first;
        if (i + 1 == count || !same_material(span->material, spans[order[i + 1].index].material))
            frame_add_run(frame, end, clip, span->material);
    }
}

void compose_scene(Composer *composer, Scene *scene, double blend, Vector share, DrawFrame *frame) {
    begin_scene(&composer->context, scene, blend, share, frame);
    draw_in_scene_order(&composer->context, figure_list_pack(&scene->figures));
    sort_by_depth(composer, frame);
    add_runs(&composer->context, frame);
}
