/* Figures are drawn in the scene's order, which reads memory straight through, and only their instances are
 * then sorted by depth. So what is culled costs no sorting, and a scene of one layer needs none. */
#include "render/compose/compose.h"

#include "assets/glyphs.h"
#include "base/memory.h"
#include "render/compose/depth_sort.h"
#include "render/compose/sprite_batch.h"

#include <string.h>

/* How many spans ahead instances are prefetched. */
enum { LOOKAHEAD = 24 };

/* Consecutive instances of one depth and material. It ends where the next span begins. */
typedef struct Span {
    uint32_t first;
    Material material;
} Span;

struct Composer {
    ComposeContext context;
    ARRAY(Span) spans; /* In the scene's order, with one more to end the last. */
    DepthSort order;   /* Of the spans. */
    ARRAY(DrawInstance) sorted;
};

Composer *composer_create(void) {
    return memory_zeroed(1, sizeof(Composer));
}

void composer_destroy(Composer *composer) {
    if (!composer) return;
    interpolation_free(&composer->context.interpolation);
    depth_sort_free(&composer->order);
    array_free(&composer->spans);
    array_free(&composer->sorted);
    free(composer);
}

void composer_remember(Composer *composer, Scene *scene) {
    interpolation_remember(&composer->context.interpolation, scene);
}

static void begin_scene(ComposeContext *context, Scene *scene, double blend, double share, DrawFrame *frame) {
    const Settings *settings = scene->settings;
    glyphs_next_scene();
    context->scene = scene;
    context->frame = frame;
    PixelBox area = pass_area(&frame->passes.items[frame->passes.count - 1]);
    context->size = (PixelSize){greater_int((int)round(area.right * share), 1),
                                greater_int((int)round(area.bottom * share), 1)};
    context->filter = settings->pixel_art ? FILTER_NEAREST : FILTER_LINEAR;
    context->view = interpolation_begin(&context->interpolation, scene, blend);
    Vector scale = {(double)context->size.width / settings->width,
                    (double)context->size.height / settings->height};
    context->canvas = placement_upright((Vector){0, 0}, scale);
    Placement world = view_placement(&context->view, (Vector){1, 1});
    context->world = placement_within(&context->canvas, &world);
}

/* Puts the instances from `first` on in a span: the last one if it is alike, or else a new one. */
static void add_to_spans(Composer *composer, size_t first, uint32_t depth, Material material) {
    size_t count = composer->spans.count;
    if (count && composer->order.entries.items[count - 1].depth == depth &&
        same_material(composer->spans.items[count - 1].material, material))
        return;
    *array_push(&composer->order.entries) = (DepthKey){depth, (uint32_t)count};
    *array_push(&composer->spans) = (Span){(uint32_t)first, material};
}

static void draw_in_scene_order(Composer *composer, FigureSpan figures) {
    ComposeContext *context = &composer->context;
    const DrawFrame *frame = context->frame;
    composer->order.entries.count = composer->spans.count = 0;
    for (size_t i = 0, next = 0; i < figures.count; i = next) {
        const Figure *figure = figures.items[i];
        size_t first = frame->instances.count;
        next = draw_sprite_batch(context, figures, i);
        bool batched = next > i;
        if (!batched) draw_figure(context, figures.items[next++]);
        if (frame->instances.count == first) continue;
        uint32_t depth =
            batched ? (uint32_t)(figure->transform->layer + DEPTH_OF_LAYER_ZERO) : figure_depth(figure);
        add_to_spans(composer, first, depth, figure_material(context, figure));
    }
    *array_push(&composer->spans) = (Span){.first = (uint32_t)frame->instances.count};
}

static void sort_by_depth(Composer *composer, DrawFrame *frame) {
    if (!depth_sort(&composer->order)) return;
    const DepthKey *order = composer->order.entries.items;
    const Span *spans = composer->spans.items;
    size_t total = frame->instances.count - spans[0].first;
    array_reserve(&composer->sorted, total);
    DrawInstance *instances = frame->instances.items, *next = composer->sorted.items;
    for (size_t i = 0, count = composer->order.entries.count; i < count; i++) {
        if (i + LOOKAHEAD < count) __builtin_prefetch(&instances[spans[order[i + LOOKAHEAD].index].first]);
        const Span *span = &spans[order[i].index];
        for (uint32_t at = span->first; at < span[1].first; at++) *next++ = instances[at];
    }
    memcpy(instances + spans[0].first, composer->sorted.items, total * sizeof *instances);
}

/* Spans that sorting has left side by side share a run if they share a material. */
static void add_runs(const Composer *composer, DrawFrame *frame) {
    const DepthKey *order = composer->order.entries.items;
    const Span *spans = composer->spans.items;
    PixelBox clip = {0, 0, composer->context.size.width, composer->context.size.height};
    for (size_t i = 0, end = spans[0].first, count = composer->order.entries.count; i < count; i++) {
        const Span *span = &spans[order[i].index];
        end += span[1].first - span->first;
        if (i + 1 == count || !same_material(span->material, spans[order[i + 1].index].material))
            frame_add_run(frame, end, clip, span->material);
    }
}

void compose_scene(Composer *composer, Scene *scene, double blend, double share, DrawFrame *frame) {
    begin_scene(&composer->context, scene, blend, share, frame);
    draw_in_scene_order(composer, figure_list_pack(&scene->figures));
    sort_by_depth(composer, frame);
    add_runs(composer, frame);
}
