/* The parts of Engine.js's step that a script may run itself. */
#include "physics/classic/landing.h"
#include "physics/common/motion.h"

Box body_bounds(const Figure *figure) {
    return collider_of(figure).box;
}

static void set_y(World *world, Figure *figure, double y) {
    figure->transform->y = within(y, POSITION_LIMIT);
    store_note_edit(world->scene->store, figure->transform);
}

void world_apply_gravity(World *world, Figure *figure) {
    const Settings *settings = world->scene->settings;
    Body *body = figure->body;
    if (body->kind == BODY_CLASSIC) {
        set_y(world, figure, figure->transform->y + body->fall);
        body->fall = next_fall(body->fall, settings);
    } else if (body->kind == BODY_DYNAMIC) {
        double gravity = settings->gravity * GRAVITY_UNIT * body->gravity_scale,
               seconds = scene_step_seconds(world->scene);
        double vy = kicked(body->vy, gravity, seconds);
        set_y(world, figure, figure->transform->y + vy * seconds);
        body->vy = kicked(vy, gravity, seconds);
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

static Landing find_landing(World *world, const Figure *figure, double reach) {
    Search search = {.figure = figure};
    landing_begin(&search.landing, body_bounds(figure), reach, floor_height(world->scene->settings));
    if (!figure->body->ghost && !figure->body->sensor)
        index_visit(&world->index, world->scene, landing_area(&search.landing),
                    (Filter){figure->body->layer, figure->body->mask, TREE_ANY}, consider_figure, &search);
    return search.landing;
}

static void set_standing(Body *body, bool standing) {
    store_note_edit(object_store(body), body);
    body->sides = (uint8_t)((body->sides & ~SIDE_BELOW) | (standing ? SIDE_BELOW : 0));
}

static bool stands_on_body(World *world, const Figure *figure) {
    return find_landing(world, figure, 2 * box_skin(body_bounds(figure))).solid;
}

bool world_rest_on_floor(World *world, Figure *figure) {
    double resting_y = floor_height(world->scene->settings) - collider_extent(figure).bottom;
    bool rests = !figure->body->ghost && !figure->body->sensor &&
                 figure->transform->y >= resting_y - box_skin(body_bounds(figure));
    if (rests) set_y(world, figure, resting_y);
    if (rests || !stands_on_body(world, figure)) set_standing(figure->body, rests);
    return rests;
}

bool world_land(World *world, Figure *figure) {
    Body *body = figure->body;
    if (body_role(body) != ROLE_CLASSIC || body->fall < 0) return stands_on_body(world, figure);
    Landing landing = find_landing(world, figure, body->fall);
    if (!landing.solid) return false;
    set_y(world, figure, landing.level - collider_extent(figure).bottom);
    set_standing(body, true);
    landing_hand_over(figure, landing.solid, world->scene->settings);
    return true;
}
