#include "render/compose/lights.h"

#include "render/compose/clips.h"
#include "render/compose/shapes.h"
#include "render/compose/warning.h"
#include "render/frame/quad.h"
#include "scene/extent.h"

static const Box UNIT_SQUARE = {-1, -1, 1, 1};

typedef struct Lighting {
    ComposeContext *context;
    FigureSpan figures;
    bool with_hud;
    int light_count, shadowed_count;
} Lighting;

static void add_span(ComposeContext *context, size_t first, BlendMode blend, uint32_t mask) {
    if (context->frame->instances.count > first)
        add_to_spans(context, first, DEPTH_OF_HUD - 1, (Material){.blend = (uint16_t)blend, .mask = mask});
}

static void find_occluders(ComposeContext *context, FigureSpan figures) {
    context->shadows.occluders.count = 0;
    for (size_t i = 0; i < figures.count; i++) {
        const Figure *figure = figures.items[i];
        if (!figure_blocks_light(figure)) continue;
        GlobalTransform global = shown_transform(context, figure);
        if (global.hud) continue;
        Placement space = space_of(context, &global),
                  own = global_transform_flipped(&global, figure->transform);
        shadows_add_occluder(&context->shadows, figure, placement_within(&space, &own), global.extent);
    }
}

/* Only what lies between the light and the target can cast a shadow on it. */
static Box shadowing_area(const DrawState *state) {
    Box reach = placement_bounds(&state->placement, UNIT_SQUARE, placement_apply);
    Box between =
        box_including((Box){-1, -1, state->size.width + 1, state->size.height + 1}, state->placement.origin);
    return (Box){greater(reach.left, between.left), greater(reach.top, between.top),
                 lesser(reach.right, between.right), lesser(reach.bottom, between.bottom)};
}

/* Appends `glow`, cut to what the light sees. */
static void draw_shadowed(Shadows *shadows, DrawState state, DrawInstance glow) {
    Box area = shadowing_area(&state), visible = visible_area(&state);
    /* The outline of a vast light ends near the target, where floats can hold it. */
    double reach =
        lesser(greater(greater(-visible.left, visible.right), greater(-visible.top, visible.bottom)), 1);
    state.placement.scale = (Vector){state.placement.scale.x * reach, state.placement.scale.y * reach};
    shadows_cast(shadows, &state.placement, area);
    DrawFrame *frame = state.frame;
    if (shadows->visibility.is_blocked) {
        size_t count = frame->instances.count;
        visibility_trace(&shadows->visibility);
        draw_polygon(&state, shadows->visibility.outline.items, shadows->visibility.outline.count,
                     glow.color);
        if (frame->instances.count == count) return;
        glow.shape = DRAW_POLYGON;
        glow.polygon = frame->instances.items[--frame->instances.count].polygon;
    }
    *array_push(&frame->instances) = glow;
}

static bool is_within_limits(Lighting *lighting, const Figure *figure, bool shadowed) {
    static bool warned_of_lights, warned_of_shadows;
    if (lighting->light_count == LIGHT_LIMIT) {
        warn_once(&warned_of_lights, figure,
                  "is not drawn: at most 4,096 lights can reach the canvas at once");
        return false;
    }
    if (shadowed && lighting->shadowed_count == SHADOWED_LIGHT_LIMIT) {
        warn_once(&warned_of_shadows, figure,
                  "is not drawn: at most 256 lights with sombras can reach the canvas at once");
        return false;
    }
    lighting->light_count++;
    lighting->shadowed_count += shadowed;
    return true;
}

static void draw_light(Lighting *lighting, const Figure *figure) {
    ComposeContext *context = lighting->context;
    const Transform *transform = figure->transform;
    GlobalTransform global = shown_transform(context, figure);
    Color color =
        paint_color(color_faded(transform->fill.color, global.opacity * context->opacity), BLEND_ADDITIVE);
    if (!global.visible || !color || (global.hud && !lighting->with_hud)) return;
    Placement space = space_of(context, &global);
    DrawState state = {context->frame, context->size, placement_within(&space, &global.placement),
                       .opacity = 1};
    state.placement.scale.x *= transform->radius;
    state.placement.scale.y *= transform->radius;
    DrawInstance glow = {.shape = DRAW_ELLIPSE, .flags = DRAW_GLOW, .color = color | COLOR_BLACK};
    bool shadowed = transform->flags & TRANSFORM_SHADOWS;
    if (!placement_is_usable(&state.placement) || !place_box(&state, UNIT_SQUARE, 0, &glow) ||
        !is_within_limits(lighting, figure, shadowed))
        return;
    size_t first = context->frame->instances.count;
    if (shadowed && lighting->shadowed_count == 1) find_occluders(context, lighting->figures);
    if (shadowed)
        draw_shadowed(&context->shadows, state, glow);
    else
        *array_push(&context->frame->instances) = glow;
    add_span(context, first, BLEND_LIGHT, ancestors_mask(context, figure));
}

void draw_lighting(ComposeContext *context, FigureSpan figures, bool with_hud) {
    Color ambient = color_faded(context->scene->settings->ambient.color, context->opacity);
    ambient = color_mix(COLOR_WHITE, ambient | COLOR_BLACK, (ambient >> 24) + (ambient >> 31));
    if (ambient == COLOR_WHITE) return;
    *array_push(&context->frame->instances) = (DrawInstance){
        .width = (float)context->size.width, .height = (float)context->size.height, .color = ambient};
    add_span(context, context->frame->instances.count - 1, BLEND_AMBIENT, context->mask);
    Lighting lighting = {.context = context, .figures = figures, .with_hud = with_hud};
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i]->kind == FIGURE_LIGHT) draw_light(&lighting, figures.items[i]);
}
