/* g.camara, and conversions between the canvas, the world and a figure's own coordinates. */
#include "api/area.h"
#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "scene/camera.h"

#define ZOOM_LIMIT 1e6

static const Type camara_type;

static void get_target(lua_State *lua, void *self) {
    figura_push_if_present(lua, figure_follow(((Camera *)self)->target));
}

/* Gliding is for a change of target. With none before, as at the start of a level, the view jumps. */
static void set_target(void *self, Argument value) {
    Camera *camera = self;
    Figure *target = is_absent(value) ? NULL : check_object(value, &figura_type);
    const Figure *previous = figure_follow(camera->target);
    bool jumps = target && !(previous && figure_in_scene(previous));
    camera->target = figure_link(target);
    Scene *scene = scene_of(value.lua);
    if (jumps && scene->camera == camera) camera_look_at(scene, figure_world_centre(target));
}

static void get_bounds(lua_State *lua, void *self) {
    const Camera *camera = self;
    if (camera->bounded)
        area_push(lua, camera->bounds);
    else
        lua_pushnil(lua);
}

static void set_bounds(void *self, Argument value) {
    Camera *camera = self;
    camera->bounds = is_absent(value) ? (Box){0, 0, 0, 0} : area_check(value);
    camera->bounded = !is_absent(value);
}

/* The running method's scene, seen through the camera that it was called on. */
static Scene viewed_scene(lua_State *lua) {
    return (Scene){.settings = scene_of(lua)->settings,
                   .camera = check_object(argument(lua, 1), &camara_type)};
}

static Vector check_point(lua_State *lua) {
    double x = check_number(argument(lua, 2));
    return (Vector){x, check_number(argument(lua, 3))};
}

static int push_point(lua_State *lua, Vector point) {
    lua_pushnumber(lua, point.x);
    lua_pushnumber(lua, point.y);
    return 2;
}

static int look_at(lua_State *lua) {
    Scene scene = viewed_scene(lua);
    camera_look_at(&scene, check_point(lua));
    store_note_edit(&runtime_of(lua)->store, scene.camera);
    return 0;
}

static int shake(lua_State *lua) {
    Camera *camera = check_object(argument(lua, 1), &camara_type);
    double strength = check_between(argument(lua, 2), 0, NUMBER_LIMIT);
    camera_shake(camera, strength,
                 is_absent(argument(lua, 3)) ? 0.3 : check_between(argument(lua, 3), 0, NUMBER_LIMIT));
    return 0;
}

static int to_world(lua_State *lua) {
    Scene scene = viewed_scene(lua);
    return push_point(lua, camera_to_world(&scene, check_point(lua)));
}

static int to_canvas(lua_State *lua) {
    Scene scene = viewed_scene(lua);
    return push_point(lua, camera_to_canvas(&scene, check_point(lua)));
}

static int figure_to_world(lua_State *lua) {
    const Figure *figure = check_object(argument(lua, 1), &figura_type);
    Vector point = lua_isnone(lua, 2) ? (Vector){0, 0} : check_point(lua);
    GlobalTransform global = figure_global_transform(figure, NULL);
    return push_point(lua, placement_apply(&global.placement, point));
}

static int figure_from_world(lua_State *lua) {
    const Figure *figure = check_object(argument(lua, 1), &figura_type);
    Vector point = check_point(lua);
    GlobalTransform global = figure_global_transform(figure, NULL);
    if (placement_is_usable(&global.placement))
        return push_point(lua, placement_undo(&global.placement, point));
    lua_pushnil(lua);
    return 1;
}

#define OWN(member) .offset = offsetof(Camera, member)

static const Type camara_type = {
    .name = "Camara",
    .doc = "The part of the world that the canvas shows.",
    .class = &camera_class,
    .properties =
        (const Property[]){
            {"zoom", "Magnifies the world about the canvas centre.", VALUE_NUMBER, OWN(zoom), 1 / ZOOM_LIMIT,
             ZOOM_LIMIT, .guesses = "scale escala"},
            {"limites", "The part of the world that the view stays inside. Reading gives a copy.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = AREA_LUA_TYPE "?", .guesses = "bounds limits",
             .get = get_bounds, .set = set_bounds},
            {"seguir", "The figure to keep centred, while it is in the scene.", VALUE_CUSTOM,
             PROPERTY_OPTIONAL, .lua_type = "Figura?", .guesses = "follow target objetivo Seguir",
             .get = get_target, .set = set_target},
            {"suavizado", "Seconds in which the distance to the followed figure halves.", VALUE_NUMBER,
             OWN(smoothing), 0, NUMBER_LIMIT, .guesses = "smoothing lerp"},
            {"x", "How far the view has scrolled right: at zoom 1, the world's x at the canvas's left edge.",
             VALUE_NUMBER, OWN(x), .guesses = "scrollX"},
            {"y", "How far it has scrolled down.", VALUE_NUMBER, OWN(y), .guesses = "scrollY"},
            {0},
        },
    .methods =
        (const Function[]){
            {"Centrar", "x: number, y: number", NULL, "Centres the view on a point of the world.",
             .call = look_at},
            {"Sacudir", "pixeles: number, segundos?: number", NULL,
             "Shakes the view by up to that many pixels, dying away over 0.3 seconds or the time given.",
             .call = shake},
            {"AMundo", "x: number, y: number", "number, number", "From the canvas to the world.",
             .call = to_world},
            {"ALienzo", "x: number, y: number", "number, number", "From the world to the canvas.",
             .call = to_canvas},
            {0},
        },
};

static void get_camera(lua_State *lua, __attribute__((unused)) void *self) {
    handle_push(lua, scene_of(lua)->camera);
}

const Module camara_module = {
    .title = "Camera",
    .types = (const Type *const[]){&camara_type, NULL},
    .properties =
        (const Property[]){{"camara", "The scene's camera.", VALUE_OBJECT, PROPERTY_READ_ONLY,
                            .type = &camara_type, .guesses = "camera cam cámara", .get = get_camera},
                           {0}},
    .figure_methods =
        (const Function[]){{"AMundo", "x?: number, y?: number", "number, number",
                            "Where a point measured from the figure's (x, y) lies in the world, after its "
                            "rotation, scale and parents. For a HUD figure, on the canvas.",
                            .call = figure_to_world},
                           {"ALocal", "x: number, y: number", "number?, number?",
                            "The inverse of `AMundo`: a point of the world, as measured from the figure's "
                            "(x, y) along its own axes. Nil if the figure is scaled to nothing.",
                            .call = figure_from_world},
                           {0}},
};
