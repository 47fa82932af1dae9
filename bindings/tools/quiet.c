/* Silences a game that is only repeating its steps. */
#include "platform/quiet.h"
#include "core/module.h"

/* The standard output is the process's, whichever Lua state writes to it. */
static int quiet_calls;

static int is_quiet(lua_State *lua) {
    lua_pushboolean(lua, quiet_calls > 0);
    return 1;
}

static int call_quietly(lua_State *lua) {
    int saved = quiet_begin(stdout);
    quiet_calls++;
    int status = lua_pcall(lua, lua_gettop(lua) - 1, 0, 0);
    quiet_calls--;
    quiet_end(stdout, saved);
    return status == LUA_OK ? 0 : lua_error(lua);
}

const Module quiet_module = {
    .native_name = "enginejs.shared.native.quiet",
    .natives = (const luaL_Reg[]){{"call", call_quietly}, {"is_active", is_quiet}, {0}},
};
