#include "render/compose/lights.h"

#include "render/compose/figure.h"
#include "render/compose/shapes.h"
#include "render/compose/warning.h"
#include "render/frame/quad.h"
#include "scene/extent.h"

static const Box UNIT_SQUARE = {-1, -1, 1, 1};

typedef struct Lighting {
    ComposeContext *context;
    FigureSpan figures;
    int light_count, shadowed_count;
    uint32_t mask; /* Of the last light. */
} Lighting;

static void add_span(ComposeContext *context, size_t first, BlendMode blend, uint32_t mask) {
    if (context->frame->instances.count > first)
        add_to_spans(context, first, DEPTH_OVER_LIGHT - 1,
                     (Material){.blend = (uint16_t)blend, .mask = mask});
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

/* Gives `glow` its shadow, if anything blocks it. Only what lies between the light and the target can. */
static void add_shadow(ComposeContext *context, const Placement *light, DrawInstance *glow) {
    DrawFrame *frame = context->frame;
    Vector half = {hypot(light->scale.x * light->cosine, light->scale.y * light->sine) + 1,
                   hypot(light->scale.x * light->sine, light->scale.y * light->cosine) + 1};
    Vector origin = light->origin, size = {context->size.width, context->size.height};
    PixelBox bounds = {(int)clamp(origin.x - half.x, 0, size.x), (int)clamp(origin.y - half.y, 0, size.y),
                       (int)clamp(origin.x + half.x + 1, 0, size.x),
                       (int)clamp(origin.y + half.y + 1, 0, size.y)};
    Box area = box_including((Box){bounds.left, bounds.top, bounds.right, bounds.bottom}, origin);
    size_t first = frame->walls.count;
    shadows_add_walls(&context->shadows, context->tile_cache, origin,
                      (Box){area.left - 1, area.top - 1, area.right + 1, area.bottom + 1}, frame);
    if (frame->walls.count == first) return;
    glow->flags |= DRAW_SHADOWED;
    glow->shadow = (uint32_t)frame->shadows.count;
    *array_push(&frame->shadows) =
        (DrawShadow){origin.x, origin.y, bounds, (uint32_t)first, (uint32_t)(frame->walls.count - first)};
}

static bool is_within_limits(Lighting *lighting, const Figure *figure, bool shadowed) {
    const char *limit = lighting->light_count == LIGHT_LIMIT ? "4,096 lights"
                        : shadowed && lighting->shadowed_count == SHADOWED_LIGHT_LIMIT
                            ? "256 lights with sombras"
                            : NULL;
    Error *refusal = lighting->context->refusal;
    if (limit && !refusal->message[0])
        error_write(refusal, "%s is not drawn: at most %s can reach the canvas at once",
                    name_figure(figure).text, limit);
    if (limit) return false;
    lighting->light_count++;
    lighting->shadowed_count += shadowed;
    return true;
}

/* Sets the state's placement and opacity. False if the light does not show. */
static inline bool place_light(ComposeContext *context, const Figure *figure, bool with_hud,
                               DrawState *state) {
    if (!(figure->transform->flags & TRANSFORM_VISIBLE)) return false;
    if (place_moved(context, figure, state)) return true;
    GlobalTransform global = shown_transform(context, figure);
    Placement space = space_of(context, &global);
    state->placement = placement_within(&space, &global.placement);
    state->opacity = global.opacity * context->opacity;
    return global.visible && (!global.hud || with_hud);
}

static inline bool find_light(ComposeContext *context, const Figure *figure, bool with_hud,
                              PlacedLight *light) {
    DrawState state;
    if (!place_light(context, figure, with_hud, &state)) return false;
    uint32_t mask = figure->extras ? ancestors_mask(context, figure) : context->mask;
    *light = (PlacedLight){figure, state.placement, state.opacity, mask};
    return true;
}

void keep_drawn_light(ComposeContext *context, const Figure *figure) {
    PlacedLight light;
    if (context->drawn_lights && find_light(context, figure, true, &light))
        *array_push(context->drawn_lights) = light;
}

static void draw_light(Lighting *lighting, const PlacedLight *light) {
    ComposeContext *context = lighting->context;
    const Figure *figure = light->figure;
    const Transform *transform = figure->transform;
    DrawState state = {context->frame, context->size, light->placement, .opacity = light->opacity};
    Color color = paint_color(color_faded(transform->fill.color, state.opacity), BLEND_ADDITIVE);
    if (!color) return;
    state.placement.scale.x *= transform->radius;
    state.placement.scale.y *= transform->radius;
    DrawFrame *frame = context->frame;
    array_reserve(&frame->instances, frame->instances.count + 1);
    DrawInstance *glow = &frame->instances.items[frame->instances.count];
    *glow = (DrawInstance){.shape = DRAW_ELLIPSE, .flags = DRAW_GLOW, .color = color | COLOR_BLACK};
    bool shadowed = transform->flags & TRANSFORM_SHADOWS;
    if (!placement_is_usable(&state.placement) || !place_box(&state, UNIT_SQUARE, 0, glow) ||
        !is_within_limits(lighting, figure, shadowed))
        return;
    size_t first = frame->instances.count++;
    if (shadowed && lighting->shadowed_count == 1) find_occluders(context, lighting->figures);
    if (shadowed) add_shadow(context, &state.placement, glow);
    if (lighting->light_count == 1 || light->mask != lighting->mask)
        add_span(context, first, BLEND_LIGHT, light->mask);
    lighting->mask = light->mask;
}

static Color ambient_of(const Scene *scene) {
    Color ambient = scene->settings->ambient.color;
    return color_mix(COLOR_WHITE, ambient | COLOR_BLACK, (ambient >> 24) + (ambient >> 31));
}

bool scene_is_lit(const Scene *scene) {
    return ambient_of(scene) != COLOR_WHITE;
}

void draw_lighting(ComposeContext *context, FigureSpan figures, bool with_hud) {
    Color ambient = ambient_of(context->scene);
    if (ambient == COLOR_WHITE) return;
    *array_push(&context->frame->instances) = (DrawInstance){
        .width = (float)context->size.width, .height = (float)context->size.height, .color = ambient};
    add_span(context, context->frame->instances.count - 1, BLEND_AMBIENT, context->mask);
    Lighting lighting = {.context = context, .figures = figures};
    PlacedLight light;
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i]->kind == FIGURE_LIGHT && find_light(context, figures.items[i], with_hud, &light))
            draw_light(&lighting, &light);
    for (size_t i = 0; i < context->drawn_lights->count; i++)
        draw_light(&lighting, &context->drawn_lights->items[i]);
}
