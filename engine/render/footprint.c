#include "render/footprint.h"

#include "base/maths.h"

#include <math.h>

/* One axis of an upright box. */
typedef struct Span {
    int first, end;
    float center, half;
    float opacity;
} Span;

static int clamped_edge(double coordinate) {
    return nearest_edge(clamp(coordinate, -FOOTPRINT_REACH, FOOTPRINT_REACH));
}

/* The pixels whose centres lie inside. What is thinner than a pixel fades instead of vanishing. */
static inline Span snap_span(double start, double size, bool unscaled, bool keeps_position) {
    if (size < 1 && !unscaled) {
        int first = clamped_edge(start + size / 2 - 0.5);
        return (Span){first, first + 1, (float)first + 0.5F, 0.5F, (float)size};
    }
    int first = clamped_edge(start);
    bool keeps_size = unscaled || (fabs(start) + size <= FOOTPRINT_REACH && is_whole((float)size));
    int end = keeps_size ? first + clamped_edge(size) : clamped_edge(start + size + SEAM_SLACK);
    if (keeps_position || first == -FOOTPRINT_REACH || end == FOOTPRINT_REACH)
        return (Span){first, end, (float)(start + size / 2), (float)(size / 2), 1};
    return (Span){first, end, (float)(first + end) / 2, (float)(end - first) / 2, 1};
}

static bool is_unscaled(const DrawList *list, const DrawCommand *command) {
    const DrawRegion *region = &list->regions.items[command->region];
    return fabsf(command->width - (float)region->width) < UNSCALED_SLACK &&
           fabsf(command->height - (float)region->height) < UNSCALED_SLACK;
}

static PixelBox within_target(const DrawList *list, PixelBox box) {
    return pixel_box_intersect(box, (PixelBox){0, 0, list->width, list->height});
}

/* These two return how much of its opacity the command keeps. */
static float place_upright(const DrawList *list, const DrawCommand *command, Footprint *footprint) {
    bool is_image = command->shape == DRAW_IMAGE, sideways = footprint->cosine == 0;
    bool unscaled = is_image && is_unscaled(list, command);
    bool filtered = is_image && !unscaled && !(command->flags & DRAW_NEAREST);
    double shift = sideways ? ((double)command->width - command->height) / 2 : 0;
    Span x =
        snap_span(command->left + shift, sideways ? command->height : command->width, unscaled, filtered);
    Span y = snap_span(command->top - shift, sideways ? command->width : command->height, unscaled, filtered);
    footprint->bounds = within_target(list, (PixelBox){x.first, y.first, x.end, y.end});
    footprint->center_x = x.center;
    footprint->center_y = y.center;
    footprint->half_width = sideways ? y.half : x.half;
    footprint->half_height = sideways ? x.half : y.half;
    footprint->fit = unscaled && footprint->cosine == 1 ? FIT_TEXELS : FIT_UPRIGHT;
    return x.opacity * y.opacity;
}

static float place_smooth(const DrawList *list, const DrawCommand *command, Footprint *footprint) {
    double x = command->left + command->width / 2.0, y = command->top + command->height / 2.0;
    double half_width = greater(command->width / 2, 0.5), half_height = greater(command->height / 2, 0.5);
    double cosine = fabsf(footprint->cosine), sine = fabsf(footprint->sine);
    double reach_x = (half_width + 0.5) * cosine + (half_height + 0.5) * sine;
    double reach_y = (half_width + 0.5) * sine + (half_height + 0.5) * cosine;
    footprint->bounds = within_target(list, (PixelBox){clamped_edge(x - reach_x), clamped_edge(y - reach_y),
                                                       clamped_edge(x + reach_x), clamped_edge(y + reach_y)});
    footprint->center_x = (float)x;
    footprint->center_y = (float)y;
    footprint->half_width = (float)half_width;
    footprint->half_height = (float)half_height;
    footprint->fit = FIT_SMOOTH;
    return (float)(lesser(command->width, 1) * lesser(command->height, 1));
}

/* Returns whether the box's sides stay parallel to the target's. */
static bool place_turn(const DrawCommand *command, Footprint *footprint) {
    footprint->cosine = 1;
    footprint->sine = 0;
    if (command->rotation == 0 || (command->shape == DRAW_ELLIPSE && command->width == command->height))
        return true;
    float cosine = cosf(command->rotation), sine = sinf(command->rotation);
    bool upright = fabsf(cosine * sine) < QUARTER_TURN_SLACK;
    footprint->cosine = upright ? roundf(cosine) : cosine;
    footprint->sine = upright ? roundf(sine) : sine;
    return upright;
}

static bool has_area(const DrawList *list, const DrawCommand *command) {
    if (!(command->width > 0 && command->height > 0)) return false;
    if (!isfinite(command->left + command->top + command->width + command->height + command->rotation))
        return false;
    if (command->shape != DRAW_IMAGE) return !(command->flags & DRAW_OUTLINE) || command->line_width > 0;
    const DrawRegion *region = &list->regions.items[command->region];
    return region->width > 0 && region->height > 0;
}

bool find_any_footprint(const DrawList *list, const DrawCommand *command, Footprint *footprint) {
    if (!has_area(list, command)) return false;
    bool upright = place_turn(command, footprint) && command->shape != DRAW_ELLIPSE;
    float opacity =
        upright ? place_upright(list, command, footprint) : place_smooth(list, command, footprint);
    Color color = command->color;
    if (opacity < 1) color = (color & 0xffffffU) | (Color)nearest_edge((float)(color >> 24) * opacity) << 24;
    footprint->color = paint_color(color, command->flags);

    return footprint->color && !pixel_box_is_empty(footprint->bounds);
}
