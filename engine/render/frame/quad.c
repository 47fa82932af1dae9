#include "render/frame/quad.h"

#include "base/maths.h"

#include <math.h>

/* One axis of an upright box. */
typedef struct Span {
    int first, end;
    float center, half;
    float opacity;
} Span;

static int clamped_edge(double coordinate) {
    return nearest_edge(clamp(coordinate, -QUAD_REACH, QUAD_REACH));
}

/* The pixels whose centres lie inside. What is thinner than a pixel fades instead of vanishing. */
static inline Span snap_span(double start, double size, bool unscaled, bool keeps_position) {
    if (size < 1 && !unscaled) {
        int first = clamped_edge(start + size / 2 - 0.5);
        return (Span){first, first + 1, (float)first + 0.5F, 0.5F, (float)size};
    }
    int first = clamped_edge(start);
    bool keeps_size = unscaled || (fabs(start) + size <= QUAD_REACH && is_whole((float)size));
    int end = keeps_size ? first + clamped_edge(size) : clamped_edge(start + size + SEAM_SLACK);
    if (keeps_position || first == -QUAD_REACH || end == QUAD_REACH)
        return (Span){first, end, (float)(start + size / 2), (float)(size / 2), 1};
    return (Span){first, end, (float)(first + end) / 2, (float)(end - first) / 2, 1};
}

static bool is_unscaled(const DrawFrame *frame, const DrawInstance *instance) {
    const DrawRegion *region = &frame->regions.items[instance->region];
    return fabsf(instance->width - (float)region->width) < UNSCALED_SLACK &&
           fabsf(instance->height - (float)region->height) < UNSCALED_SLACK;
}

/* These two return how much of its opacity the instance keeps. */
static float place_upright(const DrawFrame *frame, const DrawInstance *instance, Quad *quad) {
    bool is_image = instance->shape == DRAW_IMAGE, sideways = quad->cosine == 0;
    bool unscaled = is_image && is_unscaled(frame, instance);
    bool filtered = is_image && !unscaled && quad->filter == FILTER_LINEAR;
    double shift = sideways ? ((double)instance->width - instance->height) / 2 : 0;
    Span x =
        snap_span(instance->left + shift, sideways ? instance->height : instance->width, unscaled, filtered);
    Span y =
        snap_span(instance->top - shift, sideways ? instance->width : instance->height, unscaled, filtered);
    quad->bounds = (PixelBox){x.first, y.first, x.end, y.end};
    quad->center_x = x.center;
    quad->center_y = y.center;
    quad->half_width = sideways ? y.half : x.half;
    quad->half_height = sideways ? x.half : y.half;
    quad->fit = unscaled && quad->cosine == 1 ? FIT_TEXELS : FIT_UPRIGHT;
    return x.opacity * y.opacity;
}

static float place_smooth(const DrawInstance *instance, Quad *quad) {
    double x = instance->left + instance->width / 2.0, y = instance->top + instance->height / 2.0;
    double half_width = greater(instance->width / 2, 0.5), half_height = greater(instance->height / 2, 0.5);
    double cosine = fabsf(quad->cosine), sine = fabsf(quad->sine);
    double reach_x = (half_width + 0.5) * cosine + (half_height + 0.5) * sine;
    double reach_y = (half_width + 0.5) * sine + (half_height + 0.5) * cosine;
    quad->bounds = (PixelBox){clamped_edge(x - reach_x), clamped_edge(y - reach_y), clamped_edge(x + reach_x),
                              clamped_edge(y + reach_y)};
    quad->center_x = (float)x;
    quad->center_y = (float)y;
    quad->half_width = (float)half_width;
    quad->half_height = (float)half_height;
    quad->fit = FIT_SMOOTH;
    return (float)(lesser(instance->width, 1) * lesser(instance->height, 1));
}

/* Returns whether the box's sides stay parallel to the target's. */
static bool place_turn(const DrawInstance *instance, Quad *quad) {
    quad->cosine = 1;
    quad->sine = 0;
    if (instance->rotation == 0 || (instance->shape == DRAW_ELLIPSE && instance->width == instance->height))
        return true;
    float cosine = cosf(instance->rotation), sine = sinf(instance->rotation);
    bool upright = fabsf(cosine * sine) < QUARTER_TURN_SLACK;
    quad->cosine = upright ? roundf(cosine) : cosine;
    quad->sine = upright ? roundf(sine) : sine;
    return upright;
}

static bool has_area(const DrawFrame *frame, const DrawInstance *instance) {
    if (!(instance->width > 0 && instance->height > 0)) return false;
    if (!isfinite(instance->left + instance->top + instance->width + instance->height + instance->rotation))
        return false;
    if (instance->shape != DRAW_IMAGE) return !(instance->flags & DRAW_OUTLINE) || instance->line_width > 0;
    const DrawRegion *region = &frame->regions.items[instance->region];
    return region->width > 0 && region->height > 0;
}

bool find_any_quad(const DrawFrame *frame, const DrawRun *run, const DrawInstance *instance, Quad *quad) {
    if (!has_area(frame, instance)) return false;
    quad->filter = run->material.filter;
    bool upright = place_turn(instance, quad) && instance->shape != DRAW_ELLIPSE;
    float opacity = upright ? place_upright(frame, instance, quad) : place_smooth(instance, quad);
    Color color = instance->color;
    if (opacity < 1) color = (color & 0xffffffU) | (Color)nearest_edge((float)(color >> 24) * opacity) << 24;
    quad->color = paint_color(color, run->material.blend);
    quad->bounds = pixel_box_intersect(quad->bounds, run->clip);
    return quad->color && !pixel_box_is_empty(quad->bounds);
}
