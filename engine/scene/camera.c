#include "scene/camera.h"

#include "base/random.h"

#include <math.h>

/* Closer than this, smoothing lands on the target, so that a still scene stops changing. */
static const double SETTLING_DISTANCE = 0.01;

/* A view keeps pace with its target if their speeds differ by no more than this share. */
static const double PACE_TOLERANCE = 0.05;

static Vector canvas_centre(const Scene *scene) {
    return (Vector){scene->settings->width / 2.0, scene->settings->height / 2.0};
}

/* Along one axis. Bounds that are narrower than the view are centred in it. */
static double confine(double scroll, double centre, double zoom, double low, double high) {
    double reach = centre / zoom;
    if (high - low <= 2 * reach) return (low + high) / 2 - centre;
    return clamp(scroll, low + (reach - centre), high - (reach + centre));
}

static Vector confined(const Scene *scene, Vector scroll) {
    const Camera *camera = scene->camera;
    if (!camera->bounded) return scroll;
    Vector centre = canvas_centre(scene);
    return (Vector){confine(scroll.x, centre.x, camera->zoom, camera->bounds.left, camera->bounds.right),
                    confine(scroll.y, centre.y, camera->zoom, camera->bounds.top, camera->bounds.bottom)};
}

View camera_view(const Scene *scene) {
    const Camera *camera = scene->camera;
    return (View){confined(scene, (Vector){camera->x, camera->y}), camera->shake, camera->zoom,
                  canvas_centre(scene)};
}

Placement view_placement(const View *view, Parallax parallax) {
    double zoom = view->zoom;
    Vector origin = {view->centre.x * (1 - zoom) - view->scroll.x * zoom + view->shake.x,
                     view->centre.y * (1 - zoom) - view->scroll.y * zoom + view->shake.y};
    origin = (Vector){origin.x * parallax.share.x, origin.y * parallax.share.y};
    if (parallax.has_origin) {
        origin.x += (1 - parallax.share.x) * (view->centre.x - parallax.origin.x * zoom);
        origin.y += (1 - parallax.share.y) * (view->centre.y - parallax.origin.y * zoom);
    }
    return placement_upright(origin, (Vector){zoom, zoom});
}

static Placement world_placement(const Scene *scene) {
    View view = camera_view(scene);
    return view_placement(&view, NO_PARALLAX);
}

Vector camera_to_world(const Scene *scene, Vector canvas_point) {
    Placement placement = world_placement(scene);
    return placement_undo(&placement, canvas_point);
}

Vector camera_to_canvas(const Scene *scene, Vector world_point) {
    Placement placement = world_placement(scene);
    return placement_apply(&placement, world_point);
}

static double approach(double from, double to, double kept) {
    double gap = (from - to) * kept;
    return fabs(gap) < SETTLING_DISTANCE ? to : to + gap;
}

/* Leaves `kept` of the distance between the view's centre and the point. */
static void move_towards(Scene *scene, Vector point, double kept) {
    if (!isfinite(point.x + point.y)) return;
    Vector centre = canvas_centre(scene);
    Vector goal = confined(scene, (Vector){point.x - centre.x, point.y - centre.y});
    scene->camera->x = approach(scene->camera->x, goal.x, kept);
    scene->camera->y = approach(scene->camera->y, goal.y, kept);
}

void camera_look_at(Scene *scene, Vector point) {
    move_towards(scene, point, 0);
}

static double shake_reach(const Camera *camera) {
    return camera->shake_left > 0 ? camera->shake_strength * camera->shake_left / camera->shake_seconds : 0;
}

void camera_shake(Camera *camera, double strength, double seconds) {
    if (strength < shake_reach(camera)) return;
    camera->shake_strength = strength;
    camera->shake_seconds = camera->shake_left = seconds;
}

/* The offsets come from the clock, so a shake neither uses nor disturbs the script's random numbers. */
static void step_shake(Camera *camera, double now, double dt) {
    camera->shake_left = greater(camera->shake_left - dt, 0);
    camera->shake = (Vector){0, 0};
    if (camera->shake_left == 0) return;
    double reach = shake_reach(camera);
    Random random = {random_mix((uint64_t)fmod(now * 1e6, 1e15))};
    camera->shake.x = random_between(&random, -reach, reach);
    camera->shake.y = random_between(&random, -reach, reach);
}

static void note_pace(bool *outpaced, double view_moved, double target_moved) {
    if (target_moved != 0) *outpaced = fabs(view_moved - target_moved) > fabs(target_moved) * PACE_TOLERANCE;
}

static void follow(Scene *scene, Vector point, double dt) {
    Camera *camera = scene->camera;
    Vector before = {camera->x, camera->y};
    move_towards(scene, point, camera->smoothing > 0 ? exp2(-dt / camera->smoothing) : 0);
    note_pace(&camera->outpaced[0], camera->x - before.x, point.x - camera->last_target.x);
    note_pace(&camera->outpaced[1], camera->y - before.y, point.y - camera->last_target.y);
    camera->last_target = point;
}

void camera_step(Scene *scene, double dt) {
    Camera *camera = scene->camera;
    const Figure *target = figure_follow(camera->target);
    if (target && figure_in_scene(target)) follow(scene, figure_world_centre(target), dt);
    Vector scroll = confined(scene, (Vector){camera->x, camera->y});
    camera->x = scroll.x;
    camera->y = scroll.y;
    step_shake(camera, scene->time, dt);
}
