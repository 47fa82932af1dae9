#include "vm/internals.h"

#include "vm/streams.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <string.h>

/* Lua's own test looks the metatable up by name, which may allocate. */
static Table *find_handle_metatable(lua_State *lua) {
    Table *metatable = NULL;
    for (lua_pushnil(lua); lua_next(lua, LUA_REGISTRYINDEX); lua_pop(lua, 1)) {
        bool is_named =
            lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), LUA_FILEHANDLE) == 0;
        if (is_named && lua_istable(lua, -1)) metatable = (Table *)lua_topointer(lua, -1);
    }
    return metatable;
}

static void forget_in(GCObject *list, const Table *metatable) {
    for (GCObject *object = list; object; object = object->next) {
        if (object->tt != LUA_VUSERDATA || gco2u(object)->metatable != metatable) continue;
        luaL_Stream *stream = (luaL_Stream *)(void *)getudatamem(gco2u(object));
        if (stream->f != stdin && stream->f != stdout && stream->f != stderr) stream->closef = NULL;
    }
}

void vm_forget_streams(lua_State *lua) {
    lua_settop(lua, 0);
    const Table *metatable = find_handle_metatable(lua);
    forget_in(G(lua)->finobj, metatable);
    forget_in(G(lua)->tobefnz, metatable);
}
