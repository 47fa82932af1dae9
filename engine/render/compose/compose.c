/* Figures are drawn in the scene's order, which reads memory straight through, and only their instances are
 * then sorted by depth. So what is culled costs no sorting, and a scene of one layer needs none.
 *
 * A drawing is composed in the same way by an inner composer, and its spans then join the outer one's at one
 * depth. */
#include "render/compose/compose.h"

#include "assets/text/glyphs.h"
#include "base/memory.h"
#include "render/compose/lights.h"
#include "render/compose/offscreen.h"
#include "render/compose/pixel_view.h"
#include "render/compose/shading.h"
#include "render/compose/shapes.h"
#include "render/compose/sprite_batch.h"

#include <string.h>

/* How many spans ahead instances are prefetched. */
enum { LOOKAHEAD = 24 };

/* How many calls of a drawing are unpacked at a time: few enough to stay in the nearest cache. */
enum { UNPACKED_CALLS = 32 };

struct Composer {
    ComposeContext context;
    ARRAY(DrawInstance) sorted;
    UnpackedCall unpacked[UNPACKED_CALLS];
    ARRAY(InstanceSpan) joined; /* In painting order, each of another material than the last; and one more. */
    SnappedView pixel_view;
    TileCache tile_cache;
    Offscreen offscreen;
    PlacedLights drawn_lights; /* Those in the drawings of the scene that it composes. */
    Error refusal;
    size_t shadings_in_views; /* How many of the frame's belong to views of the world. */
    Composer *inner;          /* Made on first use. */
    Composer *outermost;      /* The one that remembers the last step. */
    Placement anchor;         /* Where the figures being drawn put a canvas that shows the world. */
    bool in_world_view;       /* A drawing shows these figures as its world, so they may not show it again. */
};

Composer *composer_create(void) {
    return memory_zeroed(1, sizeof(Composer));
}

void composer_destroy(Composer *composer) {
    if (composer) interpolation_free(&composer->context.interpolation); /* Inner ones only borrow it. */
    for (Composer *inner = NULL; composer; composer = inner) {
        inner = composer->inner;
        depth_sort_free(&composer->context.order);
        array_free(&composer->context.spans);
        shadows_free(&composer->context.shadows);
        array_free(&composer->context.shading.groups);
        array_free(&composer->drawn_lights);
        array_free(&composer->sorted);
        array_free(&composer->joined);
        tile_cache_free(&composer->tile_cache);
        offscreen_free(&composer->offscreen);
        free(composer);
    }
}

void composer_remember(Composer *composer, Scene *scene) {
    interpolation_remember(&composer->context.interpolation, scene);
}

static void begin_list(ComposeContext *context, uint16_t layer) {
    begin_shading(context, layer);
    context->frame_looks.round++;
    context->order.entries.count = context->spans.count = 0;
    context->draws_scene = context->sorts_by_y = false;
    context->footing = FOOTING_UNDER;
}

static void begin_pass(Composer *composer, Scene *scene, Vector share, DrawFrame *frame) {
    ComposeContext *context = &composer->context;
    glyphs_next_scene();
    composer->outermost = composer;
    context->tile_cache = NULL;
    context->drawn_lights = NULL;
    context->refusal = &composer->refusal;
    composer->refusal.message[0] = '\0';
    composer->shadings_in_views = 0;
    context->scene = scene;
    context->frame = frame;
    PixelBox area = pass_area(&frame->passes.items[frame->passes.count - 1]);
    context->size = (PixelSize){greater_int((int)round(area.right * share.x), 1),
                                greater_int((int)round(area.bottom * share.y), 1)};
    context->filter = scene->settings->pixel_art ? FILTER_NEAREST : FILTER_LINEAR;
    context->opacity = 1;
    context->mask = 0;
    begin_list(context, 0);
}

static const View STILL_VIEW = {.zoom = 1};

static void set_view(Composer *composer, Placement canvas, View view) {
    ComposeContext *context = &composer->context;
    context->view = view;
    composer->anchor = context->canvas = canvas;
    context->world = layer_placement(context, NO_PARALLAX);
}

/* Replaces the frame's instances from `start` on. If that is all of them, the two arrays change places. */
static void take_sorted(Composer *composer, size_t start) {
    DrawFrame *frame = composer->context.frame;
    DrawInstance *sorted = composer->sorted.items;
    size_t capacity = composer->sorted.capacity;
    if (start) {
        memcpy(frame->instances.items + start, sorted + start,
               (frame->instances.count - start) * sizeof *sorted);
        return;
    }
    composer->sorted.items = frame->instances.items;
    composer->sorted.capacity = frame->instances.capacity;
    frame->instances.items = sorted;
    frame->instances.capacity = capacity;
}

/* Either may lie across two cache lines. */
__attribute__((always_inline)) static inline void
prefetch_span(const DepthKey *key, const InstanceSpan *spans, const DrawInstance *instances) {
    const InstanceSpan *later = &spans[key[2 * LOOKAHEAD].index];
    const DrawInstance *sooner = &instances[spans[key[LOOKAHEAD].index].first];
    __builtin_prefetch(later);
    __builtin_prefetch(later + 1);
    __builtin_prefetch(sooner);
    __builtin_prefetch(&sooner->roundness);
}

/* Ends the last span, and puts the instances in painting order. Then fills `joined`. */
static void sort_by_depth(Composer *composer) {
    ComposeContext *context = &composer->context;
    DrawFrame *frame = context->frame;
    end_shaded_groups(context);
    *array_push(&context->spans) = (InstanceSpan){.first = (uint32_t)frame->instances.count};
    bool moves = depth_sort(&context->order);
    const DepthKey *order = context->order.entries.items;
    const InstanceSpan *spans = context->spans.items;
    const DrawInstance *instances = frame->instances.items;
    uint32_t start = spans[0].first, next = start;
    array_reserve(&composer->sorted, moves ? frame->instances.count : 0);
    DrawInstance *sorted = composer->sorted.items;
    composer->joined.count = 0;
    const InstanceSpan *last = NULL;
    for (size_t i = 0, count = context->order.entries.count; i < count; i++) {
        if (i + 2 * LOOKAHEAD < count) prefetch_span(&order[i], spans, instances);
        const InstanceSpan *span = &spans[order[i].index];
        if (!last || !same_material(span->material, last->material))
            *array_push(&composer->joined) = (InstanceSpan){next, span->material};
        last = span;
        if (!moves) next = span[1].first;
        for (uint32_t at = span->first, end = span[1].first; moves && at < end; at++)
            sorted[next++] = instances[at];
    }
    *array_push(&composer->joined) = (InstanceSpan){.first = next};
    if (moves) take_sorted(composer, start);
}

static void add_runs(Composer *composer, DrawFrame *frame) {
    uint32_t moved = offscreen_insert(&composer->offscreen, frame);
    PixelBox clip = {0, 0, composer->context.size.width, composer->context.size.height};
    const InstanceSpan *spans = composer->joined.items;
    for (size_t i = 0; i + 1 < composer->joined.count; i++)
        frame_add_run(frame, spans[i + 1].first + moved, clip, spans[i].material);
}

/* The inner composer, ready to draw on that canvas what is not blended between steps. */
static Composer *begin_inner(Composer *outer, Placement canvas, double opacity) {
    if (!outer->inner) outer->inner = composer_create();
    Composer *inner = outer->inner;
    ComposeContext *context = &inner->context;
    inner->outermost = outer->outermost;
    inner->in_world_view = outer->in_world_view;
    context->scene = outer->context.scene;
    context->frame = outer->context.frame;
    context->size = outer->context.size;
    context->tile_cache = outer->context.tile_cache;
    context->drawn_lights = outer->context.drawn_lights;
    context->refusal = outer->context.refusal;
    context->filter = outer->context.filter;
    context->opacity = outer->context.opacity * opacity;
    context->mask = outer->context.mask;
    begin_list(context, outer->context.shading.layer);
    context->interpolation.lag = 0;
    set_view(inner, canvas, STILL_VIEW);
    return inner;
}

/* Sorts what the inner composer has drawn, and adds it to the outer one's spans at that depth. */
static void end_inner(Composer *outer, uint32_t depth) {
    sort_by_depth(outer->inner);
    const Composer *inner = outer->inner;
    for (size_t i = 0; i + 1 < inner->joined.count; i++) {
        InstanceSpan span = inner->joined.items[i];
        if (!span.material.layer) span.material.layer = inner->context.shading.layer;
        add_to_spans(&outer->context, span.first, depth, span.material);
    }
}

static void draw_backdrop(ComposeContext *context, Color color) {
    size_t first = context->frame->instances.count;
    DrawState state = {context->frame, context->size, placement_upright((Vector){0, 0}, (Vector){1, 1}),
                       .opacity = context->opacity};
    draw_fill(&state, (Box){0, 0, context->size.width, context->size.height}, DRAW_RECTANGLE, color);
    if (context->frame->instances.count > first)
        add_to_spans(context, first, 0, (Material){.mask = context->mask});
}

/* NOLINTBEGIN(misc-no-recursion): as deep as drawings nest, and once more within a view of the world. */
static void draw_attached(Composer *composer, const Figure *figure);

static void draw_in_order(Composer *composer, FigureSpan figures, bool with_hud) {
    ComposeContext *context = &composer->context;
    const DrawFrame *frame = context->frame;
    for (size_t i = 0; (i = draw_sprite_batch(context, figures, i)) < figures.count; i++) {
        const Figure *figure = figures.items[i];
        if (!with_hud && figure_depth(figure) >= DEPTH_OF_HUD) continue;
        if (figure->kind == FIGURE_LIGHT) {
            if (!context->draws_scene) keep_drawn_light(context, figure);
            if (!figure_drawing(figure) && !context->shading.is_used) continue;
        }
        size_t first = frame->instances.count;
        take_footing(context, figure);
        if (context->shading.is_used) {
            draw_shaded_figure(context, figure);
        } else {
            draw_figure(context, figure);
            if (frame->instances.count > first)
                add_figure_to_spans(context, figure, first, figure_material(context, figure));
        }
        if (figure_drawing(figure)) draw_attached(composer, figure);
    }
}

static void draw_calls(Composer *composer, const Drawing *drawing) {
    const BrushCall *calls = drawing->content.calls.items;
    for (size_t next = 0, total = drawing->content.calls.count; next < total;) {
        Figure *figures[UNPACKED_CALLS];
        size_t count = 0;
        for (; count < UNPACKED_CALLS && next < total; count++, next++) {
            if (next + UNPACKED_CALLS < total) __builtin_prefetch(&calls[next + UNPACKED_CALLS]);
            const BrushCall *call = &calls[next];
            UnpackedCall *room = &composer->unpacked[count];
            bool is_ready = next >= UNPACKED_CALLS && brush_calls_are_alike(call, call - UNPACKED_CALLS);
            figures[count] = is_ready ? brush_call_unpack_over(call, room) : brush_call_unpack(call, room);
        }
        draw_in_order(composer, (FigureSpan){figures, count}, true);
    }
}

static void draw_drawing(Composer *inner, const Drawing *drawing) {
    if (drawing->content.backdrop >> 24) draw_backdrop(&inner->context, drawing->content.backdrop);
    draw_calls(inner, drawing);
}

/* The scene's own drawing comes last among the figures of the highest depth that is lit. */
static void draw_scene(Composer *composer, bool with_hud) {
    Scene *scene = composer->context.scene;
    FigureSpan figures = figure_list_pack(&scene->figures);
    composer->drawn_lights.count = 0;
    composer->context.drawn_lights = &composer->drawn_lights;
    composer->context.draws_scene = true;
    composer->context.sorts_by_y = scene->settings->sorts_by_y;
    draw_in_order(composer, figures, with_hud);
    if (composer->context.sorts_by_y) composer->context.footing = FOOTING_OVER;
    if (scene->drawing) {
        Composer *inner = begin_inner(composer, composer->context.world, 1);
        inner->anchor = composer->context.canvas;
        draw_drawing(inner, scene->drawing);
        end_inner(composer, DEPTH_OVER_LIGHT - 1);
    }
    draw_lighting(&composer->context, figures, with_hud);
}

static void draw_world(Composer *inner, Placement canvas, const DrawingContent *camera) {
    inner->context.interpolation = inner->outermost->context.interpolation;
    Vector centre = {camera->size.x / 2, camera->size.y / 2};
    set_view(inner, canvas, (View){.scroll = camera->scroll, .zoom = camera->zoom, .centre = centre});
    size_t shadings = inner->context.frame->shadings.count;
    draw_scene(inner, false);
    inner->outermost->shadings_in_views += inner->context.frame->shadings.count - shadings;
}

/* Lighting multiplies all that its target holds, so a lit world is painted on an image of its own. */
static void draw_lit_world(Composer *composer, Placement canvas, const DrawingContent *camera) {
    ComposeContext *context = &composer->context;
    DrawFrame *frame = context->frame;
    Offscreen *offscreen = &composer->outermost->offscreen;
    PixelBox box = frame->masks.items[context->mask - 1].bounds;
    PixelSize size = {box.right - box.left, box.bottom - box.top};
    if (pixel_box_is_empty(box)) return;
    if (!offscreen_has_room(offscreen, size)) {
        error_write(context->refusal, "a Pincel:Mundo is not drawn: under g.ambiente, those of one frame can "
                                      "cover at most 67,108,864 pixels together");
        return;
    }
    canvas.origin = (Vector){canvas.origin.x - box.left, canvas.origin.y - box.top};
    Composer *inner = begin_inner(composer, canvas, 1);
    inner->context.size = size;
    inner->context.opacity = 1;
    inner->context.mask = inner->context.shading.layer = 0;
    draw_world(inner, canvas, camera);
    sort_by_depth(inner);
    uint32_t region = offscreen_take(offscreen, frame, size, inner->joined.items, inner->joined.count - 1);
    add_to_spans(context, frame->instances.count, 0, (Material){.mask = context->mask});
    *array_push(&frame->instances) = (DrawInstance){.left = (float)box.left,
                                                    .top = (float)box.top,
                                                    .width = (float)size.width,
                                                    .height = (float)size.height,
                                                    .color = color_faded(COLOR_WHITE, context->opacity),
                                                    .region = region,
                                                    .shape = DRAW_IMAGE};
}

static void draw_world_view(Composer *inner, Placement canvas, const DrawingContent *camera) {
    if (inner->in_world_view) return;
    inner->in_world_view = true;
    Transform bounds = {.width = camera->size.x, .height = camera->size.y, .flags = TRANSFORM_CLIPS};
    set_view(inner, canvas, STILL_VIEW);
    inner->context.mask =
        contents_mask(&inner->context, &(Figure){.transform = &bounds, .kind = FIGURE_GROUP});
    (scene_is_lit(inner->context.scene) ? draw_lit_world : draw_world)(inner, canvas, camera);
}

static void draw_attached(Composer *composer, const Figure *figure) {
    ComposeContext *context = &composer->context;
    GlobalTransform global = shown_transform(context, figure);
    Placement space = space_of(context, &global), own = placement_within(&space, &global.placement);
    if (!global.visible || global.opacity <= 0 || !placement_is_usable(&own)) return;
    const Drawing *drawing = figure_drawing(figure);
    Composer *inner = begin_inner(composer, own, global.opacity);
    inner->context.mask = contents_mask(context, figure);
    size_t first = context->frame->instances.count;
    ShadedArea *group = context->shading.is_used ? enter_shaded_groups(context, figure) : NULL;
    if (group) inner->context.shading.layer = group->number;
    if (drawing->content.shows_world)
        draw_world_view(inner, composer->anchor, &drawing->content);
    else
        draw_drawing(inner, drawing);
    end_inner(composer, figure_depth(figure));
    if (group) cover_instances(group, context->frame, first);
}
/* NOLINTEND(misc-no-recursion) */

void compose_scene(Composer *composer, Scene *scene, double blend, Vector share, DrawFrame *frame) {
    ComposeContext *context = &composer->context;
    begin_pass(composer, scene, share, frame);
    tile_cache_begin_frame(context->tile_cache = &composer->tile_cache);
    Vector scale = {(double)context->size.width / scene->settings->width,
                    (double)context->size.height / scene->settings->height};
    set_view(composer, placement_upright((Vector){0, 0}, scale),
             interpolation_begin(&context->interpolation, scene, blend));
    if (scene->settings->pixel_art) pixel_view_snap(&composer->pixel_view, context);
    draw_scene(composer, true);
    sort_by_depth(composer);
    add_runs(composer, frame);
    shade_canvas(context);
}

void compose_drawing(Composer *composer, Scene *scene, const Drawing *drawing, DrawFrame *frame) {
    begin_pass(composer, scene, (Vector){1, 1}, frame);
    composer->context.interpolation.lag = 0;
    set_view(composer, placement_upright((Vector){0, 0}, (Vector){1, 1}), STILL_VIEW);
    draw_calls(composer, drawing);
    sort_by_depth(composer);
    add_runs(composer, frame);
    if (frame->shadings.count > composer->shadings_in_views)
        error_write(&composer->refusal,
                    "a Sombreador does not work on a Lienzo, whose pixels must be the same "
                    "on every machine; give it to the figure that shows the Lienzo");
}

const char *composer_refusal(const Composer *composer) {
    return composer->refusal.message[0] ? composer->refusal.message : NULL;
}
