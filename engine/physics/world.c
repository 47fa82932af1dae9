#include "base/memory.h"
#include "physics/physics.h"
#include "scene/extent.h"

struct World {
    Scene *scene;
    ARRAY(Figure *) order;
};

World *world_create(Scene *scene) {
    World *world = memory_zeroed(1, sizeof *world);
    world->scene = scene;
    return world;
}

void world_destroy(World *world) {
    if (world) array_free(&world->order);
    free(world);
}

void world_reset(World *world) {
    world->order.count = 0;
}

static Box bounds(const Figure *figure) {
    Box box = figure_extent(figure);
    const Transform *at = figure->transform;
    return (Box){at->x + box.left, at->y + box.top, at->x + box.right, at->y + box.bottom};
}

static int lowest_first(const void *left, const void *right) {
    const Figure *a = *(Figure *const *)left, *b = *(Figure *const *)right;
    if (a->transform->y != b->transform->y) return a->transform->y > b->transform->y ? -1 : 1;
    return a->ticket < b->ticket ? -1 : 1;
}

static void gather(World *world) {
    FigureSpan figures = figure_list_pack(&world->scene->figures);
    world->order.count = 0;
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i]->body) *array_push(&world->order) = figures.items[i];
    if (world->order.count) qsort(world->order.items, world->order.count, sizeof(Figure *), lowest_first);
}

static Figure *solid_below(const World *world, const Figure *figure, double reach) {
    Box box = bounds(figure);
    Figure *nearest = NULL;
    double limit = box.bottom + reach;
    for (size_t i = 0; i < world->order.count; i++) {
        Figure *other = world->order.items[i];
        Box solid = bounds(other);
        if (other->body->ghost || solid.left >= box.right || solid.right <= box.left) continue;
        if (solid.top <= box.top || solid.top >= limit) continue;
        nearest = other;
        limit = solid.top;
    }
    return nearest;
}

void world_resolve_initial_overlaps(World *world) {
    gather(world);
    for (size_t i = 0; i < world->order.count; i++) {
        Figure *figure = world->order.items[i], *solid = solid_below(world, figure, 0);
        if (solid && solid->body->fall == 0 && figure->body->fall != 0 && !figure->body->ghost)
            figure->transform->y = bounds(solid).top - figure_extent(figure).bottom;
    }
}

static void fall(World *world, Figure *figure) {
    const Settings *settings = world->scene->settings;
    Body *body = figure->body;
    double *y = &figure->transform->y, height = figure_extent(figure).bottom;
    Figure *solid = body->ghost ? NULL : solid_below(world, figure, body->fall);
    if (solid) {
        *y = bounds(solid).top - height;
        body->sides = SIDE_BELOW;
        FigureTies *ties = figure_own_ties(solid);
        if (!ties || figure_follow(ties->touched_by) == figure) return;
        ties->touched_by = figure_link(figure);
        if (solid->body->fall != 0) solid->body->fall = body->fall;
        body->fall = settings->gravity;
        return;
    }
    if (body->sides && *y == settings->height - height) return;
    *y += body->fall;
    body->fall += body->fall / (settings->steps_per_second * 100);
    body->sides = settings->has_floor && !body->ghost && *y >= settings->height - height ? SIDE_BELOW : 0;
    if (body->sides) *y = settings->height - height;
}

void world_step(World *world) {
    gather(world);
    for (size_t i = 0; i < world->order.count; i++) {
        Figure *figure = world->order.items[i];
        if (figure->body->kind == BODY_CLASSIC && figure->body->fall != 0) fall(world, figure);
    }
}

ContactEvents world_contact_events(World *world) {
    (void)world;
    return (ContactEvents){0};
}
