/* Rays and regions. Ties and lists go by scene order, so the index's own order never shows. */
#include "physics/solver.h"

typedef struct Ray {
    Shape start;
    Vector travel;
    Figure *figure;
    Hit hit;
} Ray;

static double trace_figure(void *context, Figure *figure) {
    Ray *ray = context;
    Shape shape = collider_of(figure);
    Hit hit;
    if (figure->body->sensor || !collider_sweep(&ray->start, &shape, ray->travel, &hit))
        return ray->hit.share;
    bool ties = ray->figure && hit.share == ray->hit.share;
    if (ties ? figure->ticket < ray->figure->ticket : hit.share <= ray->hit.share) {
        ray->figure = figure;
        ray->hit = hit;
    }
    return ray->hit.share;
}

RayHit world_cast_ray(World *world, Vector from, Vector to, uint32_t mask) {
    Ray ray = {
        {.box = {from.x, from.y, from.x, from.y}, .kind = SHAPE_POINT}, minus(to, from), NULL, {.share = 1}};
    index_trace(&world->index, world->scene, from, ray.travel, mask, trace_figure, &ray);
    Vector point = along(from, ray.travel, ray.hit.share), normal = ray.hit.normal;
    if (ray.figure && !is_oblique(normal)) *(normal.x == 0 ? &point.y : &point.x) = ray.hit.face;
    return (RayHit){ray.figure, point, normal};
}

typedef struct Region {
    Index *index;
    Shape shape;
} Region;

static void find_figure(void *context, Figure *figure) {
    const Region *region = context;
    Shape shape = collider_of(figure);
    Vector normal;
    if (!collider_meets(&region->shape, &shape, &normal)) return;
    sorter_add(&region->index->order, figure->ticket, region->index->findings.count);
    *array_push(&region->index->findings) = figure_link(figure);
}

static size_t find_in(World *world, Shape shape, uint32_t mask) {
    Index *index = &world->index;
    bool has_area =
        shape.box.right - shape.box.left > THINNEST && shape.box.bottom - shape.box.top > THINNEST;
    Region region = {index, has_area ? shape_core(shape) : shape};
    index->findings.count = index->order.entries.count = 0;
    index_visit(index, world->scene, box_grown(shape.box, box_skin(shape.box)),
                (Filter){ANY_LAYER, mask, TREE_ANY}, find_figure, &region);
    sorter_sort(&index->order);
    return index->findings.count;
}

size_t world_find_in_box(World *world, Box box, uint32_t mask) {
    return find_in(world, (Shape){.box = box, .kind = SHAPE_BOX}, mask);
}

size_t world_find_in_circle(World *world, Vector centre, double radius, uint32_t mask) {
    Box box = box_grown((Box){centre.x, centre.y, centre.x, centre.y}, radius);
    return find_in(world, (Shape){.box = box, .radius = radius, .kind = SHAPE_CIRCLE}, mask);
}

Figure *world_finding(const World *world, size_t index) {
    const Index *found = &world->index;
    if (index >= found->findings.count) return NULL;
    Figure *figure = figure_follow(found->findings.items[found->order.entries.items[index].item]);
    return figure && figure_in_scene(figure) ? figure : NULL;
}
