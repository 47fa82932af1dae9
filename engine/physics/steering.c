#include "physics/steering.h"

#include "physics/field_route.h"
#include "scene/placement.h"

/* A damped speed below this becomes 0, so that the body comes to rest. */
#define NEGLIGIBLE 1e-6

static double damped(double speed, double kept) {
    return kept < 1 && fabs(speed) < NEGLIGIBLE ? 0 : speed * kept;
}

void steering_damp(Body *body, double seconds) {
    BodyTuning *tuning = body->tuning;
    double kept = exp(-tuning->damping * seconds);
    body->vx = damped(body->vx, kept);
    body->vy = damped(body->vy, kept);
    if (tuning->spin != 0) tuning->spin = damped(tuning->spin, exp(-tuning->spin_damping * seconds));
}

/* That of the first figure that shows it, which its solids follow too; or else the world's. */
static Vector find_origin(const Scene *scene, const TileLayer *grid) {
    FigureCursor cursor = {0};
    const Figure *figure = figure_list_next(&scene->figures, &cursor);
    while (figure && (figure->kind != FIGURE_TILES || transform_style(figure->transform)->tiles != grid))
        figure = figure_list_next(&scene->figures, &cursor);
    Vector origin = {0, 0};
    for (int steps = 0; figure; figure = figure_next_ancestor(figure, &steps))
        origin = plus(origin, figure_position(figure));
    return origin;
}

static Vector origin_of(Steering *steering, const Scene *scene, const TileLayer *grid) {
    for (size_t i = 0; i < STEERING_GRIDS; i++)
        if (steering->grids[i] == grid) return steering->origins[i];
    size_t slot = steering->grid_count++ % STEERING_GRIDS;
    steering->grids[slot] = grid;
    return steering->origins[slot] = find_origin(scene, grid);
}

Vector steering_way_along_field(Steering *steering, const SolverSet *set, const Figure *figure) {
    const BodyTuning *tuning = figure->body->tuning;
    if (!flow_field_update(tuning->field)) return (Vector){0, 0};
    Vector origin = origin_of(steering, set->proxies->scene, tuning->field->layer);
    Box box = box_moved(collider_bounds(figure), opposite(origin));
    return minus(field_route_waypoint(tuning->field, box, tuning->target_speed < 0), box_centre(box));
}

bool steering_find_target(Steering *steering, FigureLink link) {
    const Figure *target = figure_follow(link);
    if (!target || !figure_in_scene(target)) return false;
    steering->target = link;
    steering->centre = figure_world_centre(target);
    return true;
}
