/* Figures that leave the scene by themselves: Transform's `duracion` and `limites`. */
#include "api/area.h"
#include "api/figura.h"
#include "api/figuras.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/lifetime.h"

#define LISTENER "expireListener"
#define VIEW "vista"

static void get_duration(lua_State *lua, void *self) {
    double seconds = transform_lifetime(self)->seconds;
    if (seconds == INFINITY)
        lua_pushnil(lua);
    else
        lua_pushnumber(lua, seconds);
}

static void set_duration(void *self, Argument value) {
    double seconds = is_absent(value) ? INFINITY : check_between(value, 0, NUMBER_LIMIT);
    Lifetime *lifetime = or_out_of_memory(value.lua, transform_own_lifetime(self));
    lifetime->seconds = seconds;
    transform_restart_lifetime(self, scene_of(value.lua));
    transform_drop_endless_lifetime(self);
}

static void get_area(lua_State *lua, void *self) {
    const Lifetime *lifetime = transform_lifetime(self);
    if (lifetime->area == AREA_BOX)
        area_push(lua, lifetime->box);
    else
        lua_pushstring(lua, lifetime->area == AREA_VIEW ? VIEW : NULL);
}

static LifetimeArea check_area_kind(Argument value) {
    if (is_absent(value)) return AREA_NONE;
    if (lua_istable(value.lua, value.index)) return AREA_BOX;
    if (lua_type(value.lua, value.index) != LUA_TSTRING || strcmp(check_string(value, NULL), VIEW) != 0)
        refuse(value, "\"" VIEW "\" or " AREA_FORM);
    return AREA_VIEW;
}

static void set_area(void *self, Argument value) {
    LifetimeArea area = check_area_kind(value);
    Box box = area == AREA_BOX ? area_check(value) : (Box){0, 0, 0, 0};
    Lifetime *lifetime = or_out_of_memory(value.lua, transform_own_lifetime(self));
    lifetime->area = (uint8_t)area;
    lifetime->box = box;
    transform_drop_endless_lifetime(self);
}

/* A listener may remove, move or renew a figure that is further down the list, so each is judged again. */
static void remove_expired(lua_State *lua) {
    Simulation *simulation = runtime_of(lua)->simulation;
    Scene *scene = &simulation->scene;
    uint64_t stops = simulation->stops;
    scene_find_expired(scene);
    for (size_t i = 0; i < scene->expired.count && simulation->stops == stops; i++) {
        Figure *figure = figure_follow(scene->expired.items[i]);
        if (!figure || !figure_in_scene(figure) || !figure_has_expired(figure, scene)) continue;
        handle_push(lua, figure);
        figura_remove(lua, -1);
        figura_announce(lua, LISTENER);
    }
}

static const Property listener[] = {
    {LISTENER, "Called when a figure's `duracion` or `limites` has just taken it out of the scene.",
     VALUE_LISTENER, .lua_type = "fun(figura: Figura)"},
    {0},
};

const Module caducidad_module = {
    .title = "Expiry",
    .transform_properties =
        (const Property[]){
            {"duracion",
             "Seconds after which the figure is removed. They count from when this is set, and anew each "
             "time "
             "that the figure is added.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "number?", .guesses = "lifetime duration ttl vida",
             .get = get_duration, .set = set_duration},
            {"limites",
             "The figure is removed once it is wholly outside this part of the world, or outside what the "
             "camera shows. Reading gives a copy.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = AREA_LUA_TYPE "|\"" VIEW "\"",
             .guesses = "bounds limits", .get = get_area, .set = set_area},
            {0},
        },
    .properties = listener,
    .figure_properties = listener,
    .on_phase[PHASE_END] = remove_expired,
};
