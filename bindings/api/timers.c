/* Timers, routines and tweens. The work is in enginejs/game/timers.lua and enginejs/game/tweens.lua. */
#include "api/timers.h"

#include "api/canvas.h"
#include "core/binding.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "core/scripts.h"

#include <math.h>
#include <string.h>

bool push_state_field(lua_State *lua, const char *field) {
    static const char state_key;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &state_key) == LUA_TNIL) {
        script_require(lua, "enginejs.game.state");
        lua_replace(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &state_key);
    }
    lua_getfield(lua, -1, field);
    lua_replace(lua, -2);
    return lua_istable(lua, -1);
}

static void advance_list(lua_State *lua, const char *field, const char *module, bool paused) {
    bool has_work = push_state_field(lua, field) && lua_rawlen(lua, -1) > 0;
    lua_pop(lua, 1);
    if (!has_work) return;
    lua_pushnumber(lua, scene_of(lua)->time);
    lua_pushnumber(lua, scene_step_seconds(scene_of(lua)));
    lua_pushboolean(lua, paused);
    script_call(lua, module, "advance", 3, 0);
}

/* Tweens go first, so that a routine that waits for one goes on in the step in which it ends. */
static void advance_tasks(lua_State *lua, bool paused) {
    uint64_t stops = runtime_of(lua)->simulation->stops;
    advance_list(lua, "tweens", "enginejs.game.tweens", paused);
    if (runtime_of(lua)->simulation->stops == stops)
        advance_list(lua, "timers", "enginejs.game.timers", paused);
}

static void advance(lua_State *lua) {
    advance_tasks(lua, false);
}

static void advance_paused(lua_State *lua) {
    advance_tasks(lua, true);
}

static void refresh_list(lua_State *lua, const char *field, const char *module) {
    if (push_state_field(lua, field)) script_call(lua, module, "refresh", 0, 0);
    lua_pop(lua, 1);
}

static void refresh(lua_State *lua) {
    refresh_list(lua, "tweens", "enginejs.game.tweens");
    refresh_list(lua, "timers", "enginejs.game.timers");
}

static void push_color(lua_State *lua, Color color) {
    char text[COLOR_HEX_SIZE];
    lua_pushlstring(lua, text, color_to_hex(color, text));
}

static int spell_channels(lua_State *lua) {
    push_color(lua, check_color(argument(lua, 1)));
    return 1;
}

static int color_text(lua_State *lua) {
    lua_settop(lua, 1);
    if (lua_istable(lua, 1)) {
        lua_pushcfunction(lua, spell_channels);
        lua_insert(lua, 1);
        return lua_pcall(lua, 1, 1, 0) == LUA_OK;
    }
    size_t length = 0;
    Color color = 0;
    const char *text = lua_type(lua, 1) == LUA_TSTRING ? lua_tolstring(lua, 1, &length) : NULL;
    return text && color_parse(text, length, &color);
}

/* Each colour counts by its alpha, so a fade to "transparent" keeps its hue instead of darkening. */
static int mix_colors(lua_State *lua) {
    Color from = check_color(argument(lua, 1)), to = check_color(argument(lua, 2));
    double part = clamp(lua_tonumber(lua, 3), 0, 1);
    double alpha = (from >> 24) * (1 - part) + (to >> 24) * part;
    double weight = alpha > 0 ? (to >> 24) * part / alpha : part;
    Color mixed = (Color)lround(alpha) << 24;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (Color)lround((from >> shift & 255) * (1 - weight) + (to >> shift & 255) * weight) << shift;
    push_color(lua, mixed);
    return 1;
}

static const Type *type_of_target(lua_State *lua) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_getfield(lua, -1, "enginejs");
    return lua_rawequal(lua, 1, -1) ? &environment_type : handle_type(lua, 1);
}

static int field_range(lua_State *lua) {
    lua_settop(lua, 2);
    const Type *type = type_of_target(lua);
    if (!type || lua_type(lua, 2) != LUA_TSTRING) return 0;
    const Property *property =
        member_named(&binding_of(runtime_of(lua), type)->members, lua_topointer(lua, 2))->property;
    Property own;
    if (type->own_fields && own_field_named(lua, type, handle_object(lua, 1), 2, &own) >= 0) property = &own;
    if (!property) return 0;
    if (property->flags & PROPERTY_READ_ONLY)
        raise_error(lua, "g.Interpolar: %s.%s is read only", type->name, property->name);
    bool ranged = property->low < property->high;
    lua_pushnumber(lua, ranged ? property->low : -NUMBER_LIMIT);
    lua_pushnumber(lua, ranged ? property->high : NUMBER_LIMIT);
    lua_pushboolean(lua, property->kind == VALUE_INTEGER || property->kind == VALUE_SHORT ||
                             (property->lua_type && strcmp(property->lua_type, "integer") == 0));
    return 3;
}

static const Property task_properties[] = {
    {"activo", "False once it has ended or been cancelled.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
     .lua_type = "boolean"},
    {"restante", "Simulated seconds until it is next due, or ends.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
     .lua_type = "number"},
    {"enPausa", "If true, it also runs while `g.pausa` is.", VALUE_CUSTOM, .lua_type = "boolean"},
    {0},
};

static const Function task_methods[] = {
    {"Cancelar", "", .doc = "Ends it where it is. Does nothing if it has ended."},
    {0},
};

static const Type temporizador_type = {
    .name = "Temporizador",
    .doc = "A timer or a routine.",
    .properties = task_properties,
    .methods = task_methods,
};

static const Type interpolacion_type = {
    .name = "Interpolacion",
    .doc = "A tween.",
    .properties = task_properties,
    .methods = task_methods,
};

const Module timers_module = {
    .title = "Timers and tweens",
    .types = (const Type *const[]){&temporizador_type, &interpolacion_type, NULL},
    .functions =
        (const Function[]){
            {"Despues", "segundos: number, accion: fun(temporizador: Temporizador)", "Temporizador",
             "Calls `accion` once, after that much simulated time.", .script = "enginejs.game.timers"},
            {"Cada", "segundos: number, accion: fun(temporizador: Temporizador)", "Temporizador",
             "Calls `accion` at that interval, without drift, until it is cancelled. At 0, once a step.",
             .script = "enginejs.game.timers"},
            {"Rutina", "accion: function, ...: any", "Temporizador",
             "Runs `accion(...)` as a coroutine that may call `Esperar`. It begins when timers next run.",
             .script = "enginejs.game.timers"},
            {"Esperar", "espera?: number|Temporizador|Interpolacion|Precarga|function",
             .doc = "In a routine: waits for that many seconds, for a timer, routine or tween to end, for a "
                    "function to return true, or else for one step.",
             .script = "enginejs.game.timers"},
            {"Interpolar",
             "objetivo: table|userdata, segundos: number, valores: table<string|number, number|Color|table>, "
             "opciones?: string|function|{curva: string|function|nil, retraso: number?, veces: number?, "
             "vaiven: boolean?, enPausa: boolean?, finListener: function?}",
             "Interpolacion",
             "Moves numbers and colours of a component or a table, and a component's lists of numbers, to "
             "`valores`. `opciones` may be just a "
             "curve, such as `\"outQuad\"`. It takes its fields over from earlier tweens.",
             .script = "enginejs.game.tweens"},
            {0},
        },
    .on_phase = {[PHASE_TIMERS] = advance, [PHASE_PAUSED] = advance_paused},
    .on_stop = refresh,
    .on_reload = refresh,
    .native_name = "enginejs.game.native.tweening",
    .natives =
        (const luaL_Reg[]){
            {"color_text", color_text}, {"mix_colors", mix_colors}, {"field_range", field_range}, {0}},
};
