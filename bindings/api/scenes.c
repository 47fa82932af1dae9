/* Scenes. The work is in enginejs/game/scenes.lua. */
#include "api/tasks.h"
#include "core/runtime.h"
#include "core/scripts.h"

static void call_if_used(lua_State *lua, const char *function) {
    bool is_used = push_state_field(lua, "scenes");
    lua_pop(lua, 1);
    if (is_used) script_call(lua, "enginejs.game.scenes", function, 0, 0);
}

static void change_scene(lua_State *lua) {
    call_if_used(lua, "advance");
}

static void rewind_scene(lua_State *lua) {
    call_if_used(lua, "rewind");
}

static void get_scene(lua_State *lua, __attribute__((unused)) void *self) {
    int top = lua_gettop(lua);
    if (push_state_field(lua, "scenes") && lua_getfield(lua, -1, "current") == LUA_TTABLE)
        lua_getfield(lua, -1, "name");
    lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + 1);
}

const Module scenes_module = {
    .title = "Scenes",
    .functions =
        (const Function[]){
            {"Escena", "nombre: string, construir: function",
             .doc =
                 "Names a scene. `construir` adds its figures, timers and listeners each time it is entered.",
             .script = "enginejs.game.scenes"},
            {"CambiarEscena", "nombre: string, ...: any",
             .doc =
                 "Once the step or the top level has ended: removes the present scene's figures, timers, "
                 "tweens and listeners, resets the camera and `pausa`, and calls that scene's builder with "
                 "`...`. What the top level made stays.",
             .script = "enginejs.game.scenes"},
            {"Conservar", "cosa: Figura|Temporizador|Interpolacion",
             .doc = "Lets a figure with its children, a timer or a tween outlast changes of scene.",
             .script = "enginejs.game.scenes"},
            {0},
        },
    .properties = (const Property[]){{"escena", "The present scene's name.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
                                      .lua_type = "string?", .guesses = "scene", .get = get_scene},
                                     {0}},
    .on_phase = {[PHASE_INPUT] = change_scene, [PHASE_PAUSED] = change_scene, [PHASE_END] = change_scene},
    .on_stop = rewind_scene,
};
