#include "render/compose/clips.h"

#include "base/hash.h"
#include "render/compose/corners.h"
#include "render/frame/quad.h"

/* It has the pixels that a rectangle in the figure's place would have. */
static DrawMask mask_of(ComposeContext *context, const Figure *figure, uint32_t outer) {
    GlobalTransform global = shown_transform(context, figure);
    Placement space = space_of(context, &global);
    DrawState state = {context->frame, context->size,
                       .placement = placement_within(&space, &global.placement)};
    DrawRun run = {.clip = {0, 0, context->size.width, context->size.height}};
    outer = frame_apply_mask(context->frame, outer, &run.clip);
    double radius = corner_radius(global.extent, transform_style(figure->transform)->corner_radius);
    Vector radii = {radius * fabs(state.placement.scale.x), radius * fabs(state.placement.scale.y)};
    DrawInstance instance = {.shape = DRAW_RECTANGLE, .color = COLOR_WHITE};
    Quad quad;
    if (!placement_is_usable(&state.placement) ||
        !place_box(&state, global.extent, radii.x + radii.y, &instance) ||
        !find_quad(context->frame, &run, &instance, &quad))
        return (DrawMask){0};
    if (quad.fit != FIT_SMOOTH && radius <= 0) return (DrawMask){quad.bounds, .outer = outer};
    return (DrawMask){quad.bounds,
                      outer,
                      quad.center_x,
                      quad.center_y,
                      quad.half_width,
                      quad.half_height,
                      quad.cosine,
                      quad.sine,
                      (float)clamp(radii.x, 0.5, quad.half_width),
                      (float)clamp(radii.y, 0.5, quad.half_height)};
}

/* Equal masks get one number, so that siblings share a run. */
static uint32_t share_mask(ComposeContext *context, DrawMask mask) {
    DrawFrame *frame = context->frame;
    const char *bytes = (const char *)&mask;
    uint32_t *slot = &context->mask_cache[hash_bytes(bytes, sizeof mask) % MASK_CACHE_SIZE];
    if (*slot >= frame->masks.count ||
        memcmp((const char *)&frame->masks.items[*slot], bytes, sizeof mask) != 0) {
        *slot = (uint32_t)frame->masks.count;
        *array_push(&frame->masks) = mask;
    }
    return *slot + 1;
}

uint32_t contents_mask(ComposeContext *context, const Figure *figure) {
    const Figure *clipping[FIGURE_DEPTH_LIMIT + 1];
    size_t count = 0;
    for (int steps = 0; figure; figure = figure_next_ancestor(figure, &steps))
        if (figure->transform->flags & TRANSFORM_CLIPS) clipping[count++] = figure;
    uint32_t mask = context->mask;
    while (count) mask = share_mask(context, mask_of(context, clipping[--count], mask));
    return mask;
}

uint32_t ancestors_mask(ComposeContext *context, const Figure *figure) {
    return contents_mask(context, figure_parent(figure));
}
