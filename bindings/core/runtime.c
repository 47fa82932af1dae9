#include "core/runtime.h"

void *module_state(const Runtime *runtime, const Module *module) {
    size_t index = 0;
    while (runtime->api->modules[index] != module) index++;
    return runtime->states[index];
}

bool push_listener(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LISTENERS);
    bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
    if (found) lua_copy(lua, -1, -2);
    lua_pop(lua, found ? 1 : 2);
    return found;
}
