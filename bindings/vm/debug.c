#include "vm/internals.h"

#include "vm/debug.h"
#include "vm/vm.h"

#include <lauxlib.h>

/* debug.setlocal, for locals that have a name. Lua keeps loop counters and C functions' arguments in nameless
 * ones, and trusts them: changing one could crash the process. */
int vm_set_local(lua_State *lua) {
    int first = lua_isthread(lua, 1) ? 2 : 1;
    lua_State *thread = first == 2 ? lua_tothread(lua, 1) : lua;
    int level = (int)luaL_checkinteger(lua, first), index = (int)luaL_checkinteger(lua, first + 1);
    lua_Debug frame;
    if (lua_getstack(thread, level, &frame) && lua_checkstack(thread, 1)) {
        const char *name = lua_getlocal(thread, &frame, index);
        if (name) lua_pop(thread, 1);
        if (name && index > 0 && name[0] == '(') {
            lua_pushnil(lua);
            return 1;
        }
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void vm_push_user_position(lua_State *lua) {
    lua_Debug frame;
    for (int level = 0; level < 64 && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline <= 0 || vm_is_engine_source(frame.source)) continue;
        lua_pushfstring(lua, "%s:%d: ", frame.source[0] == '@' ? frame.source + 1 : frame.short_src,
                        frame.currentline);
        return;
    }
    lua_pushliteral(lua, "");
}
