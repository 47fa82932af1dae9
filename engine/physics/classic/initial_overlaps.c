/* Classic bodies that overlap as an animation starts. As in Engine.js, each movable one is pushed sideways by
 * each earlier one that it is found on, in scene order. Then any that is sunk in a static one is lifted. */
#include "physics/solver.h"

/* Past this many looks, the overlaps that remain are left to the steps. */
enum { WORK_PER_BODY = 256, SPARE_WORK = 8000000, LIFT_LIMIT = 1024 };

typedef struct Parting {
    Tree tree;
    Sorter sorter;
    ARRAY(Figure *) figures; /* The movable classic ones. */
    size_t work;
    /* Of one search. */
    Box box;
    uint32_t first, found;
} Parting;

static bool is_movable(const Figure *figure) {
    const Body *body = figure->body;
    return body && body_role(body) == ROLE_CLASSIC && !body->ghost && !body->sensor;
}

static Box inner_bounds(const Figure *figure) {
    Box box = body_bounds(figure);
    return box_grown(box, -box_skin(box));
}

static Filter filter_of(const Figure *figure) {
    return body_filter(figure->body, ROLE_CLASSIC);
}

static bool note_earliest(void *context, uint32_t item) {
    Parting *parting = context;
    parting->work++;
    if (item >= parting->first && item < parting->found &&
        box_overlaps(parting->box, body_bounds(parting->figures.items[item])))
        parting->found = item;
    return parting->found != parting->first;
}

static void push_aside(Figure *figure, const Figure *other) {
    Transform *transform = figure->transform;
    if (other->kind == FIGURE_CIRCLE)
        transform->x = other->transform->x - other->transform->radius * 3;
    else
        transform->x += (figure->kind == FIGURE_CIRCLE ? transform->radius : 0) + figure_extent(other).right -
                        figure_extent(other).left;
}

/* Pushes a figure off the earlier ones from `first` on. */
static void push_off(Parting *parting, uint32_t item, uint32_t first) {
    Figure *figure = parting->figures.items[item];
    size_t budget = WORK_PER_BODY * parting->figures.count + SPARE_WORK;
    for (parting->first = first; parting->work < budget; parting->first = parting->found + 1) {
        parting->box = inner_bounds(figure);
        parting->found = item;
        parting->work +=
            tree_query(&parting->tree, item, parting->box, filter_of(figure), note_earliest, parting);
        if (parting->found == item) break;
        push_aside(figure, parting->figures.items[parting->found]);
    }
}

typedef struct Start {
    Box box;
    Filter filter;
    uint32_t kind;
} Start;

static Start start_of(const Figure *figure) {
    return (Start){body_bounds(figure), filter_of(figure), figure->kind};
}

static bool is_same_start(Start a, Start b) {
    return a.box.left == b.box.left && a.box.top == b.box.top && a.box.right == b.box.right &&
           a.box.bottom == b.box.bottom && a.filter.layer == b.filter.layer &&
           a.filter.mask == b.filter.mask && a.kind == b.kind;
}

/* A body that starts where the one before it did would be pushed along the same way, so it sets out from
 * where that one ended. A body enters the tree once it is placed. */
static void push_apart(Parting *parting) {
    size_t count = parting->figures.count;
    tree_resize(&parting->tree, count);
    for (uint32_t i = 0; i < count; i++)
        tree_set(&parting->tree, i, body_bounds(parting->figures.items[i]), (Filter){1, 1, TREE_MOVING});
    tree_sort(&parting->tree, &parting->sorter);
    for (uint32_t i = 0; i < count; i++)
        tree_set(&parting->tree, i, body_bounds(parting->figures.items[i]), (Filter){0, 0, 0});
    tree_refit(&parting->tree);
    Start former = {.kind = UINT32_MAX};
    for (uint32_t i = 0; i < count; i++) {
        Figure *figure = parting->figures.items[i];
        Start start = start_of(figure);
        bool follows = is_same_start(start, former);
        if (follows) figure->transform->x = parting->figures.items[i - 1]->transform->x;
        push_off(parting, i, follows ? i - 1 : 0);
        tree_update(&parting->tree, i, body_bounds(figure), start.filter);
        former = start;
    }
}

typedef struct Lift {
    Box box;
    double top;
} Lift;

static void lift_over_piece(void *context, const Shape *piece) {
    Lift *lift = context;
    if (!piece->one_way && box_overlaps(lift->box, piece->box))
        lift->top = lesser(lift->top, shape_top_between(piece, lift->box.left, lift->box.right));
}

static void lift_over(void *context, Figure *other) {
    Lift *lift = context;
    const Body *body = other->body;
    if (body_role(body) != ROLE_STATIC || body->sensor) return;
    Shape shape = collider_of(other);
    collider_visit(&shape, lift->box, lift_over_piece, lift);
}

static void lift_out_of_statics(World *world, Figure *figure) {
    for (int round = 0; round < LIFT_LIMIT; round++) {
        Lift lift = {inner_bounds(figure), INFINITY};
        index_visit(&world->index, world->scene, lift.box, body_filter(figure->body, ROLE_STATIC), lift_over,
                    &lift);
        if (lift.top >= lift.box.bottom) return;
        figure->transform->y = lift.top - collider_extent(figure).bottom;
    }
}

void world_resolve_initial_overlaps(World *world) {
    roster_note_start(world);
    Parting parting = {0};
    FigureSpan figures = figure_list_pack(&world->scene->figures);
    for (size_t i = 0; i < figures.count; i++)
        if (is_movable(figures.items[i])) *array_push(&parting.figures) = figures.items[i];
    if (parting.figures.count == 0) return;
    push_apart(&parting);
    index_note_motion(&world->index);
    FOR_EACH_ITEM (Figure *, figure, parting.figures) lift_out_of_statics(world, *figure);
    index_free(&world->index);
    tree_free(&parting.tree);
    sorter_free(&parting.sorter);
    array_free(&parting.figures);
}
