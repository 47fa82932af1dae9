/* Polygons are cut by ear clipping, and each ear joins the piece beside it while that stays convex. */
#include "physics/collision/outline.h"

#include "base/memory.h"
#include "physics/common/sort.h"
#include "scene/extent.h"

/* After testing this many corners against ears, the rest are clipped untested. */
enum { WORK_LIMIT = 200000000 };

typedef struct Corner {
    Vector point;
    uint32_t previous, next; /* In what is left of the polygon. `next` is NONE once it is clipped. */
    uint32_t piece;          /* The one beyond the edge to `next`, or NONE. */
} Corner;

typedef struct Polygon {
    int count; /* 0 once it has joined another. */
    Vector corners[SIDE_LIMIT];
} Polygon;

typedef struct Clipper {
    Storage storage;
    ARRAY(Corner) corners;
    Sorter reflex; /* The corners that could lie in an ear, by x. */
    ARRAY(Polygon) polygons;
    size_t work;
} Clipper;

/* Positive where the way from a through b to c bends clockwise. */
static double bend(Vector a, Vector b, Vector c) {
    return cross(minus(b, a), minus(c, b));
}

static bool is_same(Vector a, Vector b) {
    return is_zero(minus(a, b));
}

static double bend_at(const Clipper *clipper, const Corner *corner) {
    const Corner *corners = clipper->corners.items;
    return bend(corners[corner->previous].point, corner->point, corners[corner->next].point);
}

static void list_corners(Clipper *clipper, Points points) {
    double area = 0;
    for (size_t i = 0; i < points.count; i++)
        area += bend(points.items[0], points.items[i], points.items[(i + 1) % points.count]);
    uint32_t count = (uint32_t)points.count;
    for (uint32_t i = 0; i < count; i++)
        *array_push(&clipper->corners) = (Corner){points.items[area < 0 ? count - 1 - i : i],
                                                  (i + count - 1) % count, (i + 1) % count, NONE};
    for (uint32_t i = 0; i < count; i++)
        if (bend_at(clipper, &clipper->corners.items[i]) <= 0)
            sorter_add(&clipper->reflex, number_key(clipper->corners.items[i].point.x), i);
    sorter_sort(&clipper->reflex);
}

static size_t first_from(const Sorter *sorter, uint64_t key) {
    size_t low = 0, high = sorter->entries.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        *(sorter->entries.items[middle].key < key ? &low : &high) =
            middle + (sorter->entries.items[middle].key < key);
    }
    return low;
}

static bool is_ear(Clipper *clipper, const Corner *tip) {
    const Corner *corners = clipper->corners.items;
    Vector a = corners[tip->previous].point, b = tip->point, c = corners[tip->next].point;
    if (bend(a, b, c) <= 0) return bend(a, b, c) == 0;
    double left = lesser(a.x, lesser(b.x, c.x)), right = greater(a.x, greater(b.x, c.x));
    for (size_t i = first_from(&clipper->reflex, number_key(left)); i < clipper->reflex.entries.count; i++) {
        const Corner *other = &corners[clipper->reflex.entries.items[i].item];
        Vector point = other->point;
        if (point.x > right) break;
        clipper->work++;
        if (other->next == NONE || is_same(point, a) || is_same(point, b) || is_same(point, c)) continue;
        if (bend(a, b, point) >= 0 && bend(b, c, point) >= 0 && bend(c, a, point) >= 0) return false;
    }
    return true;
}

static int place_of(const Polygon *polygon, Vector corner) {
    int place = 0;
    while (place < polygon->count && !is_same(polygon->corners[place], corner)) place++;
    return place;
}

/* Joins to the polygon the one beyond its edge that begins at `start`, if the two are convex together. */
static void absorb(Polygon *polygon, Polygon *other, Vector start) {
    int own = place_of(polygon, start), theirs = place_of(other, start);
    if (theirs == other->count || polygon->count + other->count - 2 > SIDE_LIMIT) return;
    Polygon sum = {0};
    for (int i = 1; i < polygon->count; i++)
        sum.corners[sum.count++] = polygon->corners[(own + i) % polygon->count];
    for (int i = 0; i < other->count - 1; i++)
        sum.corners[sum.count++] = other->corners[(theirs + i) % other->count];
    for (int i = 0; i < sum.count; i++)
        if (bend(sum.corners[i], sum.corners[(i + 1) % sum.count], sum.corners[(i + 2) % sum.count]) < 0)
            return;
    *polygon = sum;
    other->count = 0;
}

static void clip(Clipper *clipper, Corner *tip, bool is_last) {
    Corner *ring[] = {&clipper->corners.items[tip->previous], tip, &clipper->corners.items[tip->next]};
    uint32_t piece = NONE;
    if (bend_at(clipper, tip) > 0) {
        Polygon ear = {3, {ring[0]->point, tip->point, ring[2]->point}};
        for (int i = 0; i < 2 + is_last; i++)
            if (ring[i]->piece != NONE)
                absorb(&ear, &clipper->polygons.items[ring[i]->piece], ring[i]->point);
        piece = (uint32_t)clipper->polygons.count;
        *array_push(&clipper->polygons) = ear;
    }
    ring[0]->next = tip->next;
    ring[0]->piece = piece;
    ring[2]->previous = tip->previous;
    tip->next = NONE;
}

/* It skips a corner after each ear, since a fan of slivers about one corner collides badly. A polygon that
 * crosses itself can run out of ears. */
static void clip_ears(Clipper *clipper) {
    Corner *corners = clipper->corners.items, *tip = corners;
    for (size_t left = clipper->corners.count, tried = 0; left >= 3;) {
        Corner *next = &corners[tip->next];
        if (tried++ >= left || clipper->work++ > WORK_LIMIT || is_ear(clipper, tip)) {
            clip(clipper, tip, left-- == 3);
            next = &corners[next->next];
            tried = 0;
        }
        tip = next;
    }
}

static void thicken_line(Clipper *clipper, Points points, double width) {
    for (size_t i = 0; i + 1 < points.count; i++) {
        Vector a = points.items[i], b = points.items[i + 1], edge = minus(b, a);
        if (dot(edge, edge) == 0) continue;
        Vector aside = times(perpendicular(unit(edge)), width / 2);
        *array_push(&clipper->polygons) =
            (Polygon){4, {minus(a, aside), minus(b, aside), plus(b, aside), plus(a, aside)}};
    }
}

/* With its area for a mass. */
static Mass mass_of_piece(const Convex *convex) {
    Mass mass = {.centre = convex->centre};
    for (int i = 0; i < convex->count; i++) {
        Vector a = minus(convex->sides[i].start, convex->centre);
        Vector b = minus(convex->sides[next_side(convex, i)].start, convex->centre);
        mass.mass += cross(a, b) / 2;
        mass.inertia += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
    }
    return mass;
}

static Blob *make_outline(Store *store, const Blob *points, double line_width) {
    Clipper clipper = {.storage.heap = &store->heap};
    storage_clear(&clipper.storage, &clipper.corners);
    storage_clear(&clipper.storage, &clipper.polygons);
    sorter_clear(&clipper.reflex, &clipper.storage);
    if (line_width > 0) {
        thicken_line(&clipper, points_of(points), line_width);
    } else {
        list_corners(&clipper, points_of(points));
        clip_ears(&clipper);
    }
    size_t count = 0;
    FOR_EACH_ITEM (const Polygon, polygon, clipper.polygons) count += polygon->count > 0;
    Blob *blob = blob_create(store, NULL, sizeof(Outline) + count * sizeof(OutlinePiece));
    if (!blob) memory_exhausted();
    Outline *outline = (void *)blob->bytes;
    *outline = (Outline){line_width, .extent = points_bounds(points)};
    Mass sum = {.centre = box_centre(outline->extent)};
    FOR_EACH_ITEM (const Polygon, polygon, clipper.polygons) {
        Convex convex = {.count = 0};
        if (!convex_set_polygon(&convex, polygon->corners, polygon->count)) continue;
        outline->pieces[outline->count++] = (OutlinePiece){convex_bounds(&convex), convex};
        sum = mass_sum(sum, mass_of_piece(&convex));
    }
    outline->mass = (Mass){1, sum.centre, sum.mass > 0 ? sum.inertia / sum.mass : 0};
    storage_free(&clipper.storage);
    return blob;
}

const Outline *outline_of(const Figure *figure) {
    BodyTuning *tuning = figure->body->tuning;
    const Style *style = transform_style(figure->transform);
    double line_width = figure->kind == FIGURE_LINE ? greater(style->line_width, 1) : -1;
    const Outline *outline = tuning->outline ? (const void *)tuning->outline->bytes : NULL;
    if (outline && tuning->outlined_points == style->points && outline->line_width == line_width)
        return outline;
    object_release(tuning->outline);
    tuning->outline = make_outline(object_store(figure), style->points, line_width);
    object_assign(&tuning->outlined_points, style->points);
    return (const void *)tuning->outline->bytes;
}
