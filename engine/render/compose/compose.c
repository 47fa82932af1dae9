/* Figures are drawn in the scene's order, which reads memory straight through, and only their instances are
 * then sorted by depth. So what is culled costs no sorting, and a scene of one layer needs none. */
#include "render/compose/compose.h"

#include "assets/glyphs.h"
#include "base/memory.h"
#include "render/compose/depth_sort.h"
#include "render/compose/sprite_batch.h"

#include <string.h>

/* How many items ahead memory is asked for. */
enum { LOOKAHEAD = 24 };

struct Composer {
    ComposeContext context;
    DepthSort runs; /* Each is consecutive instances of one depth; its index is into `run_starts`. */
    ARRAY(uint32_t) run_starts; /* Ends with the end of the last run. */
    ARRAY(DrawInstance) sorted;
};

Composer *composer_create(void) {
    return memory_zeroed(1, sizeof(Composer));
}

void composer_destroy(Composer *composer) {
    if (!composer) return;
    interpolation_free(&composer->context.interpolation);
    depth_sort_free(&composer->runs);
    array_free(&composer->run_starts);
    array_free(&composer->sorted);
    free(composer);
}

void composer_remember(Composer *composer, Scene *scene) {
    interpolation_remember(&composer->context.interpolation, scene);
}

static void begin_frame(ComposeContext *context, Scene *scene, double blend, DrawFrame *frame) {
    const Settings *settings = scene->settings;
    glyphs_next_scene();

    context->scene = scene;
    context->frame = frame;
    context->image_flags = settings->pixel_art ? DRAW_NEAREST : 0;
    context->view = interpolation_begin(&context->interpolation, scene, blend);
    Vector scale = {(double)frame->width / settings->width, (double)frame->height / settings->height};
    context->canvas = placement_upright((Vector){0, 0}, scale);
    Placement world = view_placement(&context->view, (Vector){1, 1});
    context->world = placement_within(&context->canvas, &world);
}

static void start_run(Composer *composer, uint32_t depth, size_t first_instance) {
    *array_push(&composer->runs.entries) = (DepthKey){depth, (uint32_t)composer->run_starts.count};
    *array_push(&composer->run_starts) = (uint32_t)first_instance;
}

static void draw_in_scene_order(Composer *composer, FigureSpan figures) {
    const DrawFrame *frame = composer->context.frame;
    uint32_t run_depth = UINT32_MAX;
    composer->runs.entries.count = composer->run_starts.count = 0;
    for (size_t i = 0, next = 0; i < figures.count; i = next) {
        const Figure *figure = figures.items[i];
        size_t first = frame->instances.count;
        next = draw_sprite_batch(&composer->context, figures, i);
        bool in_crowd = next > i;
        if (!in_crowd) draw_figure(&composer->context, figures.items[next++]);
        if (frame->instances.count == first) continue;
        uint32_t depth =
            in_crowd ? (uint32_t)(figure->transform->layer + DEPTH_OF_LAYER_ZERO) : figure_depth(figure);
        if (depth != run_depth) start_run(composer, depth, first);
        run_depth = depth;
    }
    *array_push(&composer->run_starts) = (uint32_t)frame->instances.count;
}

static void sort_by_depth(Composer *composer, DrawFrame *frame) {
    if (!depth_sort(&composer->runs)) return;
    const DepthKey *runs = composer->runs.entries.items;
    const uint32_t *starts = composer->run_starts.items;
    size_t total = frame->instances.count - starts[0];
    array_reserve(&composer->sorted, total);
    DrawInstance *instances = frame->instances.items, *next = composer->sorted.items;
    for (size_t i = 0, count = composer->runs.entries.count; i < count; i++) {
        if (i + LOOKAHEAD < count) __builtin_prefetch(&instances[starts[runs[i + LOOKAHEAD].index]]);
        for (uint32_t at = starts[runs[i].index]; at < starts[runs[i].index + 1]; at++)
            *next++ = instances[at];
    }
    memcpy(instances + starts[0], composer->sorted.items, total * sizeof *instances);
}

void compose_scene(Composer *composer, Scene *scene, double blend, DrawFrame *frame) {
    begin_frame(&composer->context, scene, blend, frame);
    draw_in_scene_order(composer, figure_list_pack(&scene->figures));
    sort_by_depth(composer, frame);
}
