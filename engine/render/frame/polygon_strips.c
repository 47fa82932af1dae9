#include "render/frame/polygon_strips.h"

#include "base/maths.h"
#include "render/frame/quad.h"

#include <math.h>

/* The point of the line through `a` and `b` at height `y`, measured from the nearer of them so that a far
 * end costs no precision. The two differ in height. */
static Vector at_height(Vector a, Vector b, double y) {
    Vector near = fabs(y - a.y) < fabs(y - b.y) ? a : b;
    return (Vector){near.x + (y - near.y) * (b.x - a.x) / (b.y - a.y), y};
}

static Vector transposed(Vector point) {
    return (Vector){point.y, point.x};
}

static void add_piece(Strips *strips, Vector from, Vector to) {
    Edge edge = {(float)from.x, (float)from.y, (float)to.x, (float)to.y};
    if (edge.y0 != edge.y1) *array_push(&strips->outline) = edge;
}

/* Where the edge from `end` to `other` comes between x = 0 and x = `width`. */
static Vector entry_point(Vector end, Vector other, double width) {
    double x = clamp(end.x, 0, width);
    if (x == end.x || end.x == other.x) return (Vector){x, end.y};
    double y = at_height(transposed(end), transposed(other), x).x;
    return (Vector){x, clamp(y, lesser(end.y, other.y), greater(end.y, other.y))};
}

/* Clips an edge to the box from (0, 0) to `size`. A part to its left or right is moved onto that side, so
 * that it still counts towards the winding number. */
static void add_clipped_edge(Strips *strips, PixelSize size, Vector a, Vector b) {
    double from_y = clamp(a.y, 0, size.height), to_y = clamp(b.y, 0, size.height);
    if (from_y == to_y) return;
    Vector from = at_height(a, b, from_y), to = at_height(a, b, to_y);
    Vector entry = entry_point(from, to, size.width), exit = entry_point(to, from, size.width);
    add_piece(strips, (Vector){entry.x, from.y}, entry);
    add_piece(strips, entry, exit);
    add_piece(strips, exit, (Vector){exit.x, to.y});
}

static bool is_within(PixelSize size, DrawPoint point) {
    return point.x >= 0 && point.y >= 0 && point.x <= (float)size.width && point.y <= (float)size.height;
}

static bool clip_outline(Strips *strips, const DrawFrame *frame, PixelSize size, const DrawPolygon *polygon) {
    strips->outline.count = 0;
    for (uint32_t i = 0, before = polygon->point_count - 1; i < polygon->point_count; before = i++) {
        DrawPoint a = frame->points.items[polygon->first_point + before];
        DrawPoint b = frame->points.items[polygon->first_point + i];
        if (is_within(size, a) && is_within(size, b)) {
            if (a.y != b.y) *array_push(&strips->outline) = (Edge){a.x, a.y, b.x, b.y};
            continue;
        }
        if (!isfinite(a.x + a.y + b.x + b.y)) return false;
        add_clipped_edge(strips, size, (Vector){a.x, a.y}, (Vector){b.x, b.y});
    }
    return strips->outline.count > 0;
}

/* The outline has no coordinate below 0. */
static int rounded_up(float coordinate) {
    return (int)coordinate + ((float)(int)coordinate < coordinate);
}

static int first_strip_of(Edge edge) {
    return (int)lesser(edge.y0, edge.y1) / STRIP_HEIGHT;
}

static int last_strip_of(Edge edge) {
    return (rounded_up(edge.y0 > edge.y1 ? edge.y0 : edge.y1) - 1) / STRIP_HEIGHT;
}

/* Cuts the edge where it passes from one strip to the next. `added` are the strips from number `first` on. */
static void add_to_strips(Strips *strips, Strip *added, int first, Edge edge) {
    bool rises = edge.y1 < edge.y0;
    DrawPoint top = rises ? (DrawPoint){edge.x1, edge.y1} : (DrawPoint){edge.x0, edge.y0};
    DrawPoint bottom = rises ? (DrawPoint){edge.x0, edge.y0} : (DrawPoint){edge.x1, edge.y1}, from = top;
    double slope = ((double)bottom.x - top.x) / ((double)bottom.y - top.y);
    for (int n = first_strip_of(edge), last = last_strip_of(edge); n <= last; n++) {
        double y = (n + 1) * STRIP_HEIGHT;
        DrawPoint to = n == last ? bottom : (DrawPoint){(float)(top.x + (y - top.y) * slope), (float)y};
        Strip *strip = &added[n - first];
        strips->edges.items[strip->first_edge + strip->edge_count++] =
            rises ? (Edge){to.x, to.y, from.x, from.y} : (Edge){from.x, from.y, to.x, to.y};
        PixelBox *bounds = &strip->bounds;
        bounds->left = lesser_int(bounds->left, (int)(from.x < to.x ? from.x : to.x));
        bounds->top = lesser_int(bounds->top, (int)from.y);
        bounds->right = greater_int(bounds->right, rounded_up(from.x > to.x ? from.x : to.x));
        bounds->bottom = greater_int(bounds->bottom, rounded_up(to.y));
        from = to;
    }
}

/* A counting sort of the outline's edges into `added`, the strips numbered from `first` to `last`. */
static void sort_edges(Strips *strips, Strip *added, int first, int last) {
    const Edge *begin = strips->outline.items, *end = begin + strips->outline.count;
    for (const Edge *edge = begin; edge < end; edge++)
        for (int n = first_strip_of(*edge), stop = last_strip_of(*edge); n <= stop; n++)
            added[n - first].edge_count++;
    size_t total = strips->edges.count;
    for (Strip *strip = added; strip <= added + (last - first); strip++) {
        total += strip->glows ? GLOW_ENTRIES : 0;
        strip->first_edge = (uint32_t)total;
        total += strip->edge_count;
        strip->edge_count = 0;
    }
    array_resize(&strips->edges, total);
    for (const Edge *edge = begin; edge < end; edge++) add_to_strips(strips, added, first, *edge);
}

static void add_glow(Strips *strips, size_t first_strip, const DrawInstance *instance) {
    float half_width = instance->width / 2, half_height = instance->height / 2;
    const Edge glow[GLOW_ENTRIES] = {{instance->left + half_width, instance->top + half_height,
                                      (float)greater(half_width, 0.5), (float)greater(half_height, 0.5)},
                                     {cosf(instance->rotation), sinf(instance->rotation), 0, 0}};
    for (size_t i = first_strip; i < strips->strips.count; i++)
        memcpy(strips->edges.items + strips->strips.items[i].first_edge - GLOW_ENTRIES, glow, sizeof glow);
}

void strips_add_polygon(Strips *strips, const DrawFrame *frame, const DrawRun *run,
                        const DrawInstance *instance) {
    uint32_t color = paint_color(instance->color, run->material.blend);
    PixelSize size = {run->clip.right, run->clip.bottom};
    if ((!color && !run->material.flash) || pixel_box_is_empty(run->clip) ||
        !clip_outline(strips, frame, size, &frame->polygons.items[instance->polygon]))
        return;
    int first = size.height, last = 0;
    for (size_t i = 0; i < strips->outline.count; i++) {
        first = lesser_int(first, first_strip_of(strips->outline.items[i]));
        last = greater_int(last, last_strip_of(strips->outline.items[i]));
    }
    size_t start = strips->strips.count;
    bool glows = instance->flags & DRAW_GLOW;
    for (int n = first; n <= last; n++)
        *array_push(&strips->strips) =
            (Strip){.bounds = {size.width, size.height, 0, 0}, .color = color, .glows = glows};
    sort_edges(strips, strips->strips.items + start, first, last);
    if (glows) add_glow(strips, start, instance);
    for (size_t i = start; i < strips->strips.count; i++)
        strips->strips.items[i].bounds = pixel_box_intersect(strips->strips.items[i].bounds, run->clip);
}

void strips_clear(Strips *strips) {
    strips->strips.count = strips->edges.count = 0;
}

void strips_free(Strips *strips) {
    array_free(&strips->strips);
    array_free(&strips->edges);
    array_free(&strips->outline);
}
