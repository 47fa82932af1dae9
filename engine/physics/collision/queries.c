#include "physics/collision/queries.h"

#include "physics/collision/collider.h"

typedef struct RayCast {
    Ray ray;
    Shape start;
    Figure *figure;
    Hit hit;
} RayCast;

static void cast_at_figure(void *context, Figure *figure) {
    RayCast *cast = context;
    Shape shape = collider_of(figure);
    Hit hit;
    if (figure->body->sensor || !collider_sweep(&cast->start, &shape, cast->ray.travel, &hit)) return;
    bool ties = cast->figure && hit.fraction == cast->ray.max_fraction;
    if (ties ? figure->sort_key >= cast->figure->sort_key : hit.fraction > cast->ray.max_fraction) return;
    cast->figure = figure;
    cast->hit = hit;
    cast->ray.max_fraction = hit.fraction;
}

RayHit query_ray(QueryTree *query, Vector from, Vector to, uint32_t mask) {
    RayCast cast = {{from, minus(to, from), 1}, .start = {point_box(from), .kind = SHAPE_POINT}};
    query_tree_cast_ray(query, &cast.ray, mask, cast_at_figure, &cast);
    Vector point = along(from, cast.ray.travel, cast.ray.max_fraction), normal = cast.hit.normal;
    if (cast.figure && !is_oblique(normal)) *(normal.x == 0 ? &point.y : &point.x) = cast.hit.face;
    return (RayHit){cast.figure, point, normal};
}

static void test_figure(void *context, Figure *figure) {
    Overlaps *found = context;
    Shape shape = collider_of(figure);
    Vector normal;
    if (!collider_overlaps(&found->region, &shape, &normal)) return;
    sorter_add(&found->order, figure->sort_key, found->figures.count);
    *array_push(&found->figures) = figure_link(figure);
}

size_t query_overlaps(QueryTree *query, Shape shape, uint32_t mask, Overlaps *found) {
    found->region = box_least_side(shape.box) > THINNEST ? shape_for_sensing(shape) : shape;
    storage_clear(query->storage, &found->figures);
    sorter_clear(&found->order, query->storage);
    Box area = box_grown(shape.box, box_skin(shape.box));
    query_tree_visit(query, area, (Filter){ANY_LAYER, mask, TREE_ANY}, test_figure, found);
    sorter_sort(&found->order);
    return found->figures.count;
}

typedef struct NearestSearch {
    Shape point;
    Nearest nearest;
} NearestSearch;

static void measure_figure(void *context, Figure *figure) {
    NearestSearch *search = context;
    Nearest *nearest = &search->nearest;
    Shape shape = collider_of(figure);
    if (!box_touches(shape.box, box_grown(search->point.box, nearest->distance))) return;
    double distance =
        greater(0, collider_deepest(&search->point, &shape, nearest->distance, PIECES_ALL).distance);
    bool ties = nearest->figure && distance == nearest->distance;
    if (ties ? figure->sort_key < nearest->figure->sort_key : distance <= nearest->distance)
        *nearest = (Nearest){figure, distance};
}

/* It looks in ever larger circles, so that a crowd costs only its nearest edge. */
Nearest query_nearest(QueryTree *query, Vector point, double radius, uint32_t mask) {
    NearestSearch search = {.point = {.box = point_box(point), .kind = SHAPE_CIRCLE}};
    double reach = 8;
    while (!search.nearest.figure && reach < radius + 16) {
        reach *= 2;
        search.nearest.distance = lesser(reach, radius);
        Box area = box_grown(search.point.box, search.nearest.distance);
        query_tree_visit(query, area, (Filter){ANY_LAYER, mask, TREE_ANY}, measure_figure, &search);
    }
    return search.nearest;
}
