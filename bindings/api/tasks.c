#include "api/tasks.h"

#include "core/check.h"
#include "core/runtime.h"
#include "core/scripts.h"

static void push_state(lua_State *lua) {
    static const char state_key;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &state_key) != LUA_TNIL) return;
    script_require(lua, "enginejs.game.state");
    lua_replace(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &state_key);
}

bool push_state_field(lua_State *lua, const char *field) {
    push_state(lua);
    bool is_table = lua_getfield(lua, -1, field) == LUA_TTABLE;
    lua_replace(lua, -2);
    return is_table;
}

void push_task_list(lua_State *lua, const char *field) {
    push_state(lua);
    luaL_getsubtable(lua, -1, field);
    lua_replace(lua, -2);
}

bool task_is_of_scene(lua_State *lua) {
    int top = lua_gettop(lua);
    bool has_begun = push_state_field(lua, "scenes") && lua_getfield(lua, -1, "kept") != LUA_TNIL;
    lua_settop(lua, top);
    return has_begun;
}

static void push_derivations(lua_State *lua) {
    static const char keys[2];
    const char *key = &keys[runtime_is_dry_run(runtime_of(lua))];
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, key) != LUA_TNIL) return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

bool push_derived(lua_State *lua, int list) {
    push_derivations(lua);
    lua_pushvalue(lua, list);
    bool is_known = lua_rawget(lua, -2) != LUA_TNIL;
    lua_replace(lua, -2);
    return is_known;
}

void set_derived(lua_State *lua, int list) {
    push_derivations(lua);
    lua_pushvalue(lua, list);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 2);
}

void push_task_metatable(lua_State *lua, const char *module) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, module) != LUA_TNIL) return;
    script_require(lua, module);
    lua_getfield(lua, -1, "metatable");
    lua_replace(lua, -3);
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, module);
}

bool is_seconds(lua_State *lua, int index) {
    double seconds = 0;
    return vm_read_numbers(lua, index, 1, NUMBER_LIMIT, &seconds) && seconds >= 0;
}
