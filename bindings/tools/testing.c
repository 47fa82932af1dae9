/* What `enginejs test` needs of the engine. */
#include "assets/files.h"
#include "core/handle.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "core/turn.h"
#include "platform/signals.h"
#include "vm/watchdog.h"

#include <string.h>

static int renew_simulation(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    if (signals_termination()) watchdog_unwind(lua);
    if (runtime->stepping) raise_error(lua, "a game cannot be loaded inside a step");
    simulation_destroy(runtime->live);
    runtime->simulation = runtime->live = simulation_create(&runtime->store);
    store_note_edit(&runtime->store, NULL);
    handles_unpin_abandoned(lua);
    return 0;
}

/* A spec may compute for as long as it likes; the game that it drives may not. */
static int call_watched(lua_State *lua) {
    watchdog_start(true);
    WatchdogScope scope = watchdog_enter(lua);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    watchdog_leave(scope);
    watchdog_start(false);
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, 1);
    return lua_gettop(lua);
}

static int mount_working_directory(lua_State *lua) {
    Error error;
    if (!files_mount_folder(".", &error)) raise_error(lua, "%s", error.message);
    return 0;
}

static int run_turns(lua_State *lua) {
    if (runtime_of(lua)->stepping) raise_error(lua, "a game cannot be stepped inside a step");
    for (lua_Integer left = luaL_checkinteger(lua, 1); left > 0; left--) {
        watchdog_feed(lua);
        turn_run(lua, false);
    }
    return 0;
}

static int take_played_sounds(lua_State *lua) {
    Audio *audio = &runtime_of(lua)->live->audio;
    lua_newtable(lua);
    for (size_t i = 0; i < audio->log.count; i++) {
        lua_pushstring(lua, audio->log.items[i].path);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    audio_clear_log(audio);
    return 1;
}

static int has_module(lua_State *lua) {
    lua_pushboolean(lua, script_exists(lua, luaL_checkstring(lua, 1)));
    return 1;
}

#ifdef ENGINEJS_BUSTED
int luaopen_lfs(lua_State *lua), luaopen_system_core(lua_State *lua), luaopen_term_core(lua_State *lua);
#endif

static const luaL_Reg c_libraries[] = {
#ifdef ENGINEJS_BUSTED
    {"lfs", luaopen_lfs},
    {"system.core", luaopen_system_core},
    {"term.core", luaopen_term_core},
#endif
    {0}};

/* The loader of one of busted and what it needs, where those are built in. */
static int find_library(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1), *path = luaL_gsub(lua, name, ".", "/");
    for (const luaL_Reg *library = c_libraries; library->name; library++) {
        if (strcmp(library->name, name) != 0) continue;
        lua_pushcfunction(lua, library->func);
        return 1;
    }
    const EmbeddedFile *file = embedded_file(lua_pushfstring(lua, "libraries/%s.lua", path));
    if (!file) file = embedded_file(lua_pushfstring(lua, "libraries/%s/init.lua", path));
    if (!file) return 0;
    const char *chunk_name = lua_pushfstring(lua, "@%s", file->name);
    if (luaL_loadbufferx(lua, file->start, (size_t)(file->end - file->start), chunk_name, "t"))
        lua_error(lua);
    return 1;
}

const Module testing_module = {
    .native_name = "enginejs.game.native.testing",
    .natives = (const luaL_Reg[]){{"renew_simulation", renew_simulation},
                                  {"call_watched", call_watched},
                                  {"mount_working_directory", mount_working_directory},
                                  {"run_turns", run_turns},
                                  {"take_played_sounds", take_played_sounds},
                                  {"has_module", has_module},
                                  {"find_library", find_library},
                                  {0}},
};
