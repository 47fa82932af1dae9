#include "physics/classic/initial_overlaps.h"

#include "physics/collision/collider.h"
#include "physics/collision/query_tree.h"

/* Past this many nodes and bodies tested, the overlaps that remain are left to the steps. */
enum { WORK_PER_BODY = 256, SPARE_WORK = 8000000, LIFT_LIMIT = 1024 };

typedef struct Separation {
    Storage storage;
    Tree tree;
    ARRAY(Figure *) figures; /* The movable classic ones. */
    size_t work;
    /* Of one search. */
    Box box;
    uint32_t first, found;
} Separation;

static bool is_movable(const Figure *figure) {
    const Body *body = figure->body;
    return body && body_role(body) == ROLE_CLASSIC && !body->ghost && !body->sensor;
}

static Box inner_bounds(const Figure *figure) {
    Box box = collider_bounds(figure);
    return box_grown(box, -box_skin(box));
}

static bool note_earliest(void *context, uint32_t item) {
    Separation *pass = context;
    pass->work++;
    if (item < pass->first || item >= pass->found) return pass->found != pass->first;
    if (box_overlaps(pass->box, collider_bounds(pass->figures.items[item]))) pass->found = item;
    return pass->found != pass->first;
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
static void push_off(Separation *pass, uint32_t item, Filter filter, uint32_t first) {
    Figure *figure = pass->figures.items[item];
    size_t budget = WORK_PER_BODY * pass->figures.count + SPARE_WORK;
    for (pass->first = first; pass->work < budget; pass->first = pass->found + 1) {
        pass->box = inner_bounds(figure);
        pass->found = item;
        pass->work += tree_query(&pass->tree, item, pass->box, filter, note_earliest, pass);
        if (pass->found == item) break;
        push_aside(figure, pass->figures.items[pass->found]);
    }
}

/* A body that starts where the one before it did would be pushed along the same way, so it sets out from
 * where that one ended. A body enters the tree once it is placed. */
static void push_apart(Separation *pass) {
    size_t count = pass->figures.count;
    tree_resize(&pass->tree, &pass->storage, count);
    for (uint32_t i = 0; i < count; i++)
        tree_set(&pass->tree, i, collider_bounds(pass->figures.items[i]), (Filter){1, 1, TREE_MOVING});
    tree_sort(&pass->tree);
    for (uint32_t i = 0; i < count; i++)
        tree_set(&pass->tree, i, collider_bounds(pass->figures.items[i]), (Filter){0, 0, 0});
    tree_refit(&pass->tree);
    Box former_start = {0};
    for (uint32_t i = 0; i < count; i++) {
        Figure *figure = pass->figures.items[i], *former = pass->figures.items[i > 0 ? i - 1 : 0];
        Box start = collider_bounds(figure);
        Filter filter = body_filter(figure->body, ROLE_CLASSIC);
        bool follows = i > 0 && box_covers(start, former_start) && box_covers(former_start, start) &&
                       figure->kind == former->kind &&
                       same_layers(filter, body_filter(former->body, ROLE_CLASSIC));
        if (follows) figure->transform->x = former->transform->x;
        push_off(pass, i, filter, follows ? i - 1 : 0);
        tree_update(&pass->tree, i, collider_bounds(figure), filter);
        former_start = start;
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

static void lift_out_of_statics(QueryTree *query, Figure *figure) {
    for (int round = 0; round < LIFT_LIMIT; round++) {
        Lift lift = {inner_bounds(figure), INFINITY};
        query_tree_visit(query, lift.box, body_filter(figure->body, ROLE_STATIC), lift_over, &lift);
        if (lift.top >= lift.box.bottom) return;
        figure->transform->y = lift.top - collider_extent(figure).bottom;
    }
}

void classic_resolve_initial_overlaps(Scene *scene) {
    Separation pass = {.storage.heap = &scene->store->heap};
    QueryTree query = {.scene = scene, .storage = &pass.storage};
    storage_clear(&pass.storage, &pass.figures);
    FigureSpan figures = figure_list_pack(&scene->figures);
    for (size_t i = 0; i < figures.count; i++)
        if (is_movable(figures.items[i])) *array_push(&pass.figures) = figures.items[i];
    push_apart(&pass);
    FOR_EACH_ITEM (Figure *, figure, pass.figures) lift_out_of_statics(&query, *figure);
    storage_free(&pass.storage);
}
