#include "core/runtime.h"

void *module_state(const Runtime *runtime, const Module *module) {
    static uint8_t last_places[256]; /* By a module's address. Each is only where the search begins. */
    uint8_t *last = &last_places[(uintptr_t)module / sizeof(void *) % sizeof last_places];
    if (runtime->api->modules[*last] != module)
        for (*last = 0; runtime->api->modules[*last] != module;) ++*last;
    return runtime->states[*last];
}

bool push_listener(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LISTENERS);
    bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
    if (found) lua_copy(lua, -1, -2);
    lua_pop(lua, found ? 1 : 2);
    return found;
}
