/* Figures are drawn in the scene's order, which reads memory straight through, and only their commands are
 * then sorted by depth. So what is culled costs no sorting, and a scene of one layer needs none. */
#include "render/compose.h"

#include "assets/glyphs.h"
#include "base/memory.h"
#include "render/crowd.h"
#include "render/layering.h"

#include <string.h>

/* How many items ahead memory is asked for. */
enum { LOOKAHEAD = 24 };

struct Composer {
    Composition composition;
    Layering runs; /* Each is consecutive commands of one depth; its index is into `run_starts`. */
    ARRAY(uint32_t) run_starts; /* Ends with the end of the last run. */
    ARRAY(DrawCommand) sorted;
};

Composer *composer_create(void) {
    return memory_zeroed(1, sizeof(Composer));
}

void composer_destroy(Composer *composer) {
    if (!composer) return;
    motion_free(&composer->composition.motion);
    layering_free(&composer->runs);
    array_free(&composer->run_starts);
    array_free(&composer->sorted);
    free(composer);
}

void composer_remember(Composer *composer, Scene *scene) {
    motion_remember(&composer->composition.motion, scene);
}

static void begin_frame(Composition *composition, Scene *scene, double blend, DrawList *list) {
    const Settings *settings = scene->settings;
    glyphs_next_scene();

    composition->scene = scene;
    composition->list = list;
    composition->image_flags = settings->pixel_art ? DRAW_NEAREST : 0;
    composition->view = motion_begin(&composition->motion, scene, blend);
    Vector scale = {(double)list->width / settings->width, (double)list->height / settings->height};
    composition->canvas = placement_upright((Vector){0, 0}, scale);
    Placement world = view_placement(&composition->view, (Vector){1, 1});
    composition->world = placement_within(&composition->canvas, &world);
}

static void start_run(Composer *composer, uint32_t depth, size_t first_command) {
    *array_push(&composer->runs.entries) = (Layered){depth, (uint32_t)composer->run_starts.count};
    *array_push(&composer->run_starts) = (uint32_t)first_command;
}

static void draw_in_scene_order(Composer *composer, FigureSpan figures) {
    const DrawList *list = composer->composition.list;
    uint32_t run_depth = UINT32_MAX;
    composer->runs.entries.count = composer->run_starts.count = 0;
    for (size_t i = 0, next = 0; i < figures.count; i = next) {
        const Figure *figure = figures.items[i];
        size_t first = list->commands.count;
        next = draw_crowd(&composer->composition, figures, i);
        bool in_crowd = next > i;
        if (!in_crowd) draw_figure(&composer->composition, figures.items[next++]);
        if (list->commands.count == first) continue;
        uint32_t depth =
            in_crowd ? (uint32_t)(figure->transform->layer + DEPTH_OF_LAYER_ZERO) : figure_depth(figure);
        if (depth != run_depth) start_run(composer, depth, first);
        run_depth = depth;
    }
    *array_push(&composer->run_starts) = (uint32_t)list->commands.count;
}

static void sort_by_depth(Composer *composer, DrawList *list) {
    if (!layering_sort(&composer->runs)) return;
    const Layered *runs = composer->runs.entries.items;
    const uint32_t *starts = composer->run_starts.items;
    size_t total = list->commands.count - starts[0];
    array_reserve(&composer->sorted, total);
    DrawCommand *commands = list->commands.items, *next = composer->sorted.items;
    for (size_t i = 0, count = composer->runs.entries.count; i < count; i++) {
        if (i + LOOKAHEAD < count) __builtin_prefetch(&commands[starts[runs[i + LOOKAHEAD].index]]);
        for (uint32_t at = starts[runs[i].index]; at < starts[runs[i].index + 1]; at++)
            *next++ = commands[at];
    }
    memcpy(commands + starts[0], composer->sorted.items, total * sizeof *commands);
}

void compose_scene(Composer *composer, Scene *scene, double blend, DrawList *list) {
    begin_frame(&composer->composition, scene, blend, list);
    draw_in_scene_order(composer, figure_list_pack(&scene->figures));
    sort_by_depth(composer, list);
}
