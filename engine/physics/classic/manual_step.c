#include "physics/classic/manual_step.h"

#include "physics/classic/landing.h"
#include "physics/common/motion.h"

static void set_y(Figure *figure, double y) {
    figure->transform->y = within(y, POSITION_LIMIT);
    store_note_edit(object_store(figure), figure->transform);
}

void manual_apply_gravity(const Scene *scene, Figure *figure) {
    const Settings *settings = scene->settings;
    Body *body = figure->body;
    if (body->kind == BODY_CLASSIC) {
        set_y(figure, figure->transform->y + body->fall);
        body->fall = next_fall(body->fall, settings);
    } else if (body->kind == BODY_DYNAMIC) {
        double gravity = settings->gravity * GRAVITY_UNIT * body->gravity_scale;
        double seconds = scene_step_seconds(scene);
        double vy = half_kick(body->vy, gravity, seconds);
        set_y(figure, figure->transform->y + vy * seconds);
        body->vy = half_kick(vy, gravity, seconds);
    }
}

typedef struct Search {
    const Figure *figure;
    Landing landing;
} Search;

static void consider_figure(void *context, Figure *other) {
    Search *search = context;
    if (other == search->figure || other->body->sensor) return;
    Shape shape = collider_of(other);
    landing_consider(&search->landing, other, &shape, body_role(other->body), 0);
}

static Landing find_landing(QueryTree *query, const Figure *figure, double reach) {
    Search search = {.figure = figure};
    landing_begin(&search.landing, collider_bounds(figure), reach, floor_height(query->scene->settings));
    const Body *body = figure->body;
    Filter filter = {body->layer, body->mask, TREE_ANY};
    if (body->ghost || body->sensor) return search.landing;
    query_tree_visit(query, landing_area(&search.landing), filter, consider_figure, &search);
    return search.landing;
}

static void set_standing(Body *body, bool standing) {
    store_note_edit(object_store(body), body);
    body->sides = (uint8_t)((body->sides & ~SIDE_BELOW) | (standing ? SIDE_BELOW : 0));
}

static bool stands_on_body(QueryTree *query, const Figure *figure) {
    return find_landing(query, figure, 2 * box_skin(collider_bounds(figure))).solid;
}

bool manual_rest_on_floor(QueryTree *query, Figure *figure) {
    double resting_y = floor_height(query->scene->settings) - collider_extent(figure).bottom;
    bool rests = !figure->body->ghost && !figure->body->sensor &&
                 figure->transform->y >= resting_y - box_skin(collider_bounds(figure));
    if (rests) set_y(figure, resting_y);
    if (rests || !stands_on_body(query, figure)) set_standing(figure->body, rests);
    return rests;
}

bool manual_land(QueryTree *query, Figure *figure) {
    Body *body = figure->body;
    if (body_role(body) != ROLE_CLASSIC || body->fall < 0) return stands_on_body(query, figure);
    Landing landing = find_landing(query, figure, body->fall);
    if (!landing.solid) return false;
    set_y(figure, landing.level - collider_extent(figure).bottom);
    set_standing(body, true);
    landing_transfer_fall(figure, landing.solid, query->scene->settings);
    return true;
}
