#include "host/run.h"

#include "assets/preload.h"
#include "base/memory.h"
#include "core/lifetime.h"
#include "core/scripts.h"

static const char cli[] = "enginejs.host.cli";

static int start(lua_State *lua) {
    char **words = lua_touserdata(lua, 1);
    lua_newtable(lua);
    for (int i = 0; words[i]; i++) {
        lua_pushstring(lua, words[i]);
        lua_rawseti(lua, -2, i);
    }
    script_call(lua, cli, "start", 1, 0);
    return 0;
}

static int frame(lua_State *lua) {
    NextFrame *next = lua_touserdata(lua, 1);
    script_call(lua, cli, "frame", 0, 3);
    *next = (NextFrame){lua_toboolean(lua, 2), lua_tonumber(lua, 3), (int)luaL_optinteger(lua, 4, -1)};
    return 0;
}

static int finish(lua_State *lua) {
    script_call(lua, cli, "finish", 0, 1);
    *(int *)lua_touserdata(lua, 1) = (int)lua_tointeger(lua, 2);
    return 0;
}

/* The host's Lua catches its own errors, so this reports only the likes of running out of memory. */
static void call_protected(lua_State *lua, lua_CFunction function, void *argument) {
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, argument);
    if (lua_pcall(lua, 1, 0, 0) != LUA_OK) fprintf(stderr, "enginejs: %s\n", lua_tostring(lua, -1));
    lua_settop(lua, 0);
}

Runtime *run_start(const Api *api, char **words) {
    Runtime *host = runtime_create(api, true);
    if (!host) memory_exhausted();
    call_protected(host->lua, start, (void *)words);
    return host;
}

NextFrame run_frame(Runtime *host) {
    NextFrame next = {.goes_on = false};
    call_protected(host->lua, frame, &next);
    return next;
}

int run_finish(Runtime *host) {
    int status = EXIT_FAILURE;
    call_protected(host->lua, finish, &status);
    runtime_destroy(host);
    preload_finish();
    cache_free();
    speaker_close();
    files_unmount();
    return status;
}
