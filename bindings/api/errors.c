/* Errors of the engine's own Lua, which point at the user's code. */
#include "base/suggest.h"
#include "core/module.h"
#include "core/raise.h"
#include "vm/debug.h"
#include "vm/vm.h"

static int fail(lua_State *lua) {
    raise_error(lua, "%s", luaL_checkstring(lua, 1));
}

static int position(lua_State *lua) {
    vm_push_user_position(lua);
    return 1;
}

static int suggest(lua_State *lua) {
    const char *word = luaL_checkstring(lua, 1);
    size_t count = lua_rawlen(lua, 2);
    const char **names = lua_newuserdatauv(lua, count * sizeof *names, 0);
    for (size_t i = 0; i < count; i++) {
        names[i] = lua_rawgeti(lua, 2, (lua_Integer)i + 1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
        lua_pop(lua, 1);
    }
    push_suggestion(lua, suggest_nearest(word, names, count));
    return 1;
}

static int call_wrapped(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

static int keep_caller(lua_State *lua) {
    lua_settop(lua, 1);
    lua_pushcclosure(lua, call_wrapped, 1);
    return 1;
}

const Module errors_module = {
    .native_name = "enginejs.shared.native.errors",
    .natives = (const luaL_Reg[]){{"fail", fail},
                                  {"position", position},
                                  {"suggest", suggest},
                                  {"keep_caller", keep_caller},
                                  {"keep_traceback", raise_keep_traceback},
                                  {0}},
};
