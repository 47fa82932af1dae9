#include "render/compose/shapes.h"

#include "scene/extent.h"

#include <math.h>

/* No coordinate in a frame is larger, so the renderers can square one as a float. */
static const double COORDINATE_LIMIT = 1e18;

/* A corner sharper than this many half widths is cut off, as on an HTML canvas by default. */
static const double MITER_LIMIT = 10;

static float to_coordinate(double value) {
    return (float)clamp(value, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

static Box target_box(const DrawState *state, double margin) {
    return (Box){-margin, -margin, state->size.width + margin, state->size.height + margin};
}

static const Box NOTHING = {INFINITY, INFINITY, -INFINITY, -INFINITY};

Box visible_area(const DrawState *state) {
    const Placement *placement = &state->placement;
    Box box = target_box(state, 1);
    if (placement->rotation != 0 || placement->scale.x < 0 || placement->scale.y < 0)
        return placement_bounds(placement, box, placement_undo);
    Vector from = placement->origin, scale = placement->scale;
    return (Box){(box.left - from.x) / scale.x, (box.top - from.y) / scale.y, (box.right - from.x) / scale.x,
                 (box.bottom - from.y) / scale.y};
}

/* The part of a huge upright rectangle near the target, whose edges a float can hold exactly. */
static Box cropped(const DrawState *state, Box box, double margin) {
    Box near = target_box(state, 2 + margin);
    return (Box){greater(box.left, near.left), greater(box.top, near.top), lesser(box.right, near.right),
                 lesser(box.bottom, near.bottom)};
}

__attribute__((always_inline)) static inline bool fit_box(const DrawState *state, Box box, double margin,
                                                          DrawInstance *instance) {
    const Placement *placement = &state->placement;
    Vector centre =
        placement_apply(placement, (Vector){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
    Vector half = {(box.right - box.left) * fabs(placement->scale.x) / 2,
                   (box.bottom - box.top) * fabs(placement->scale.y) / 2};
    if (!(half.x > 0 && half.y > 0) || instance->color >> 24 == 0) return false;
    bool across = placement->scale.x < 0, down = placement->scale.y < 0;
    double rotation = placement->rotation + (across != down ? -instance->rotation : instance->rotation);
    Vector reach = rotation == 0 ? half : (Vector){half.x + half.y, half.x + half.y};
    Box bounds = {centre.x - reach.x, centre.y - reach.y, centre.x + reach.x, centre.y + reach.y};
    if (!box_overlaps(bounds, target_box(state, 1))) return false;

    box = (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
    if (half.x + half.y > FLOAT_PRECISE_SIZE && rotation == 0 && instance->shape == DRAW_RECTANGLE)
        box = cropped(state, box, margin);
    instance->left = to_coordinate(box.left);
    instance->top = to_coordinate(box.top);
    instance->width = to_coordinate(box.right - box.left);
    instance->height = to_coordinate(box.bottom - box.top);
    instance->rotation = wrapped_angle(rotation);
    if (instance->shape == DRAW_IMAGE)
        instance->flags ^= (across ? DRAW_FLIP_X : 0) | (down ? DRAW_FLIP_Y : 0);
    return true;
}

bool place_box(const DrawState *state, Box box, double margin, DrawInstance *instance) {
    return fit_box(state, box, margin, instance);
}

/* An instance is made in its place, since a copy of what has just been written field by field stalls. */
static inline DrawInstance *begin_box(const DrawState *state, DrawShape shape, Color color) {
    DrawInstance *instance = memset(array_push(&state->frame->instances), 0, sizeof *instance);
    instance->shape = shape;
    instance->color = color_faded(color, state->opacity);
    return instance;
}

/* Fits the frame's last instance to the box, or takes it back. */
__attribute__((always_inline)) static inline void end_box(const DrawState *state, Box box,
                                                          DrawInstance *last) {
    if (!fit_box(state, box, last->flags & DRAW_OUTLINE ? last->line_width : 0, last))
        state->frame->instances.count--;
}

void draw_box(const DrawState *state, Box box, DrawInstance instance) {
    end_box(state, box, memcpy(array_push(&state->frame->instances), &instance, sizeof instance));
}

void draw_fill(const DrawState *state, Box box, DrawShape shape, Color color) {
    end_box(state, box, begin_box(state, shape, color));
}

void draw_outline(const DrawState *state, Box box, DrawShape shape, double width, Color color) {
    if (width <= 0) return;
    /* The band has one width all round, so under an uneven scale it takes the mean. */
    Vector scale = {fabs(state->placement.scale.x), fabs(state->placement.scale.y)};
    double band = width * sqrt(scale.x * scale.y);
    Vector out = {band / 2 / scale.x, band / 2 / scale.y};
    draw_box(state, (Box){box.left - out.x, box.top - out.y, box.right + out.x, box.bottom + out.y},
             (DrawInstance){.shape = shape,
                            .flags = DRAW_OUTLINE,
                            .line_width = to_coordinate(band),
                            .color = color_faded(color, state->opacity)});
}

static void add_point(const DrawState *state, Vector point) {
    point = placement_apply(&state->placement, point);
    *array_push(&state->frame->points) = (DrawPoint){to_coordinate(point.x), to_coordinate(point.y)};
}

/* Fills the points added since `first`, or takes them back if nothing would show. */
static void close_polygon(const DrawState *state, size_t first, Color color) {
    DrawFrame *frame = state->frame;
    Box bounds = NOTHING;
    for (size_t i = first; i < frame->points.count; i++)
        bounds = box_including(bounds, (Vector){frame->points.items[i].x, frame->points.items[i].y});
    color = color_faded(color, state->opacity);
    if (frame->points.count - first < 3 || color >> 24 == 0 || !box_overlaps(bounds, target_box(state, 1))) {
        frame->points.count = first;
        return;
    }
    *array_push(&frame->instances) = (DrawInstance){
        .left = (float)bounds.left,
        .top = (float)bounds.top,
        .width = (float)(bounds.right - bounds.left),
        .height = (float)(bounds.bottom - bounds.top),
        .color = color,
        .polygon = (uint32_t)frame->polygons.count,
        .shape = DRAW_POLYGON,
    };
    *array_push(&frame->polygons) = (DrawPolygon){(uint32_t)first, (uint32_t)(frame->points.count - first)};
}

void draw_polygon(const DrawState *state, const Vector *points, size_t count, Color color) {
    size_t first = state->frame->points.count;
    for (size_t i = 0; i < count; i++) add_point(state, points[i]);
    close_polygon(state, first, color);
}

/* One straight piece of a path. */
typedef struct Segment {
    Vector start, end;
    Vector normal; /* Of length 1, to the left of the direction of travel. */
    double length;
} Segment;

static Segment segment_between(Vector start, Vector end) {
    double x = end.x - start.x, y = end.y - start.y, length = sqrt(x * x + y * y);
    return (Segment){start, end, length > 0 ? (Vector){y / length, -x / length} : (Vector){0, 0}, length};
}

static void add_offset(const DrawState *state, Vector point, Vector direction, double distance) {
    add_point(state, (Vector){point.x + direction.x * distance, point.y + direction.y * distance});
}

/* The left edge of the stroke where two segments meet. */
static void add_joint(const DrawState *state, const Segment *from, const Segment *to, double reach) {
    Vector a = from->normal, b = to->normal;
    double turn = a.x * b.y - a.y * b.x, closeness = 1 + a.x * b.x + a.y * b.y;
    bool inner = turn < 0;
    bool has_tip = inner ? -turn * reach * 2 < closeness * lesser(from->length, to->length)
                         : closeness * MITER_LIMIT * MITER_LIMIT > 2;
    if (has_tip) {
        add_offset(state, to->start, (Vector){a.x + b.x, a.y + b.y}, reach / closeness);
        return;
    }
    add_offset(state, to->start, a, reach);
    if (inner) add_point(state, to->start); /* Through the corner, so that short segments stay covered. */
    add_offset(state, to->start, b, reach);
}

/* The left edge of the stroke, walking the points by `stride`, which is 1 or -1. */
static void add_edge(const DrawState *state, const Vector *points, ptrdiff_t stride, size_t count,
                     bool closed, double reach) {
    Segment first = {.length = 0}, last = first;
    for (size_t i = 1; i < count + closed; i++) {
        Segment next =
            segment_between(points[(ptrdiff_t)(i - 1) * stride], points[(ptrdiff_t)(i % count) * stride]);
        if (next.length == 0) continue;
        if (last.length > 0) {
            add_joint(state, &last, &next, reach);
        } else {
            first = next;
            if (!closed) add_offset(state, next.start, next.normal, reach);
        }
        last = next;
    }
    if (last.length == 0) return;
    if (closed)
        add_joint(state, &last, &first, reach);
    else
        add_offset(state, last.end, last.normal, reach);
}

/* A lone segment is a turned rectangle, which both renderers draw much faster than a polygon. */
static void draw_segment(const DrawState *state, Vector start, Vector end, double width, Color color) {
    double x = end.x - start.x, y = end.y - start.y, length = sqrt(x * x + y * y);
    Vector middle = {(start.x + end.x) / 2, (start.y + end.y) / 2};
    Vector half = x == 0 ? (Vector){width / 2, length / 2} : (Vector){length / 2, width / 2};
    DrawInstance *instance = begin_box(state, DRAW_RECTANGLE, color);
    if (x != 0) instance->rotation = (float)atan(y / x);
    Box box = {middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
    end_box(state, box, instance);
}

/* The whole stroke is one polygon, so a translucent one is no darker where it turns or crosses itself. */
void draw_path(const DrawState *state, const Vector *points, size_t count, bool closed, double width,
               Color color) {
    if (count < 2 || width <= 0 || color >> 24 == 0) return;
    if (count == 2 && fabs(state->placement.scale.x) == fabs(state->placement.scale.y)) {
        draw_segment(state, points[0], points[1], width, color);
        return;
    }
    DrawFrame *frame = state->frame;
    size_t first = frame->points.count;
    for (ptrdiff_t stride = 1; stride >= -1; stride -= 2) {
        size_t start = frame->points.count;
        add_edge(state, stride > 0 ? points : points + count - 1, stride, count, closed, width / 2);
        if (!closed || frame->points.count == start) continue;
        /* Each ring returns to its start, so the two bridges between the rings cancel. */
        DrawPoint ring_start = frame->points.items[start];
        *array_push(&frame->points) = ring_start;
    }
    close_polygon(state, first, color);
}
