/* Starting, stopping and stepping the animation. */
#include "core/check.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "core/turn.h"
#include "vm/watchdog.h"

static int animate(lua_State *lua) {
    if (simulation_start(runtime_of(lua)->simulation)) script_call(lua, "enginejs.game.backup", "take", 0, 0);
    return 0;
}

static int stop_animation(lua_State *lua) {
    if (runtime_of(lua)->simulation->animating) script_call(lua, "enginejs.game.backup", "settle", 0, 0);
    if (!simulation_stop(runtime_of(lua)->simulation)) return 0;
    script_call(lua, "enginejs.game.backup", "restore", 0, 0);
    FOR_EACH_MODULE (module, runtime_of(lua)->api)
        if (module->on_stop) module->on_stop(lua);
    return 0;
}

static void run_steps(lua_State *lua, lua_Integer count, const char *caller) {
    if (runtime_of(lua)->stepping) raise_error(lua, "%s cannot be called inside a step", caller);
    for (lua_Integer i = 0; i < count; i++) {
        watchdog_feed(lua);
        turn_run(lua, true);
    }
}

static int advance(lua_State *lua) {
    Argument count = argument(lua, 1);
    run_steps(lua, is_absent(count) ? 1 : check_integer(count, 0, LUA_MAXINTEGER), "g.Avanzar");
    return 0;
}

/* The window shows every change by itself, so there is nothing left to draw here. */
static int draw(lua_State *lua) {
    if (is_absent(argument(lua, 1)) || check_boolean(argument(lua, 1)))
        scene_of(lua)->counter++;
    else
        run_steps(lua, 1, "g.Dibujar(false)");
    return 0;
}

static int leave(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    int code = is_absent(argument(lua, 1)) ? 0 : (int)check_integer(argument(lua, 1), 0, 255);
    if (!runtime->exiting) runtime->exit_code = code;
    runtime->exiting = true;
    watchdog_unwind(lua);
}

static void call_update(lua_State *lua, const char *listener) {
    if (!push_listener(lua, listener)) return;
    lua_pushnumber(lua, scene_step_seconds(scene_of(lua)));
    lua_call(lua, 1, 0);
}

static void update(lua_State *lua) {
    call_update(lua, "updateListener");
}

static void update_paused(lua_State *lua) {
    call_update(lua, "pauseListener");
}

static void get_counter(lua_State *lua, __attribute__((unused)) void *self) {
    lua_pushinteger(lua, (lua_Integer)scene_of(lua)->counter);
}

static void set_counter(__attribute__((unused)) void *self, Argument value) {
    scene_of(value.lua)->counter = (uint64_t)check_integer(value, 0, LUA_MAXINTEGER);
}

static void get_time(lua_State *lua, __attribute__((unused)) void *self) {
    lua_pushnumber(lua, scene_of(lua)->time);
}

static void get_animating(lua_State *lua, __attribute__((unused)) void *self) {
    lua_pushboolean(lua, runtime_of(lua)->simulation->animating);
}

static void get_backup(lua_State *lua, __attribute__((unused)) void *self) {
    script_call(lua, "enginejs.game.backup", "copies", 0, 1);
}

static int suspend_animation(lua_State *lua) {
    lua_pushboolean(lua, runtime_of(lua)->simulation->animating);
    runtime_of(lua)->simulation->animating = false;
    return 1;
}

static int is_stepping(lua_State *lua) {
    lua_pushboolean(lua, runtime_of(lua)->stepping);
    return 1;
}

static int is_dry_run(lua_State *lua) {
    lua_pushboolean(lua, runtime_is_dry_run(runtime_of(lua)));
    return 1;
}

static int end_top_level(lua_State *lua) {
    audio_end_top_level(&runtime_of(lua)->simulation->audio);
    return 0;
}

static int feed_watchdog(lua_State *lua) {
    watchdog_feed(lua);
    return 0;
}

const Module loop_module = {
    .title = "The loop",
    .functions =
        (const Function[]){
            {"Animar", "",
             .doc =
                 "Separates overlapping classic bodies, saves the scene and starts the loop. Does nothing if "
                 "it is running.",
             .call = animate},
            {"DetenerAnimacion", "",
             .doc =
                 "Stops the loop and its sounds, and restores in place the scene that `Animar` saved, script "
                 "fields included. Does nothing if it is stopped.",
             .call = stop_animation},
            {"Dibujar", "sinAvance?: boolean",
             .doc =
                 "Counts a drawn frame; with `false`, runs a step too. The window shows changes without it.",
             .call = draw},
            {"Avanzar", "n?: integer",
             .doc =
                 "Runs `n` (1) whole steps now, listeners included, without drawing. An error inside a step.",
             .call = advance},
            {"LeerArchivo", "ruta: string", "string?, string?",
             "The bytes of one of the game's files, or nil and why not. Unlike `io.open` it starts at the "
             "game's folder, works in a packed game, and has a save of the file reload the game.",
             .script = "enginejs.game.program"},
            {"Salir", "code?: integer", .doc = "Ends the game at once, with that exit status (0).",
             .call = leave},
            {0},
        },
    .properties =
        (const Property[]){
            {"contador", "How many steps have run, plus the calls of `Dibujar(true)`.", VALUE_CUSTOM,
             PROPERTY_DERIVED, .lua_type = "integer", .get = get_counter, .set = set_counter},
            {"tiempo", "Simulated seconds. `DetenerAnimacion` winds it back.", VALUE_CUSTOM,
             PROPERTY_READ_ONLY, .lua_type = "number", .guesses = "time", .get = get_time},
            {"animando", "Whether the loop is running.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
             .lua_type = "boolean", .get = get_animating},
            {"backup", "Copies of the figures as `Animar` last saved them.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
             .lua_type = "Figura[]", .get = get_backup},
            {"updateListener", "Runs each step, after the input listeners and before the physics.",
             VALUE_LISTENER, .lua_type = "fun(dt: number)", .guesses = "update onUpdate"},
            {"pauseListener", "Runs in place of each step while `pausa` is true.", VALUE_LISTENER,
             .lua_type = "fun(dt: number)"},
            {"reloadListener", "Runs after a saved file has been applied to the running game.",
             VALUE_LISTENER, .lua_type = "fun()"},
            {0},
        },
    .on_phase = {[PHASE_UPDATE] = update, [PHASE_PAUSED] = update_paused},
    .native_name = "enginejs.game.native.simulation",
    .natives = (const luaL_Reg[]){{"suspend_animation", suspend_animation},
                                  {"is_stepping", is_stepping},
                                  {"is_dry_run", is_dry_run},
                                  {"end_top_level", end_top_level},
                                  {"feed_watchdog", feed_watchdog},
                                  {0}},
};
