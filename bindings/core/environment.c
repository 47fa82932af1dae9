#include "core/environment.h"

#include "core/dispatch.h"
#include "core/scripts.h"

static const Binding *upvalue_binding(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int index_environment(lua_State *lua) {
    const Function *function = member_named(&upvalue_binding(lua)->members, lua_topointer(lua, 2))->function;
    if (!function || !function->script) {
        dispatch_get(lua, upvalue_binding(lua), scene_of(lua)->settings);
        return 1;
    }
    script_require(lua, function->script);
    lua_getfield(lua, -1, function->name);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, 1, function->name);
    return 1;
}

/* g's functions may be replaced, as a spy in a test does. */
static int assign_environment(lua_State *lua) {
    if (member_named(&upvalue_binding(lua)->members, lua_topointer(lua, 2))->function)
        lua_rawset(lua, 1);
    else
        dispatch_set(lua, upvalue_binding(lua), scene_of(lua)->settings);
    return 0;
}

void environment_open(lua_State *lua) {
    Binding *binding = binding_of(runtime_of(lua), runtime_of(lua)->api->environment);
    lua_createtable(lua, 0, (int)binding->functions.count);
    for (size_t i = 0; i < binding->functions.count; i++) {
        const Function *function = binding->functions.items[i];
        if (!function->call) continue;
        lua_pushcfunction(lua, function->call);
        lua_setfield(lua, -2, function->name);
    }
    const luaL_Reg events[] = {{"__index", index_environment}, {"__newindex", assign_environment}, {0}};
    lua_newtable(lua);
    lua_pushlightuserdata(lua, binding);
    luaL_setfuncs(lua, events, 1);
    lua_pushliteral(lua, "Environment");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);

    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "enginejs");
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "Environment");
    lua_setglobal(lua, "g");
}
