/* File handles for code that runs again, which opens no real file. */
#include "core/module.h"

static int new_file_handle(lua_State *lua) {
    *(luaL_Stream *)lua_newuserdatauv(lua, sizeof(luaL_Stream), 0) = (luaL_Stream){NULL, NULL};
    luaL_setmetatable(lua, LUA_FILEHANDLE);
    return 1;
}

static int move_stream(lua_State *lua) {
    luaL_Stream *from = luaL_checkudata(lua, 1, LUA_FILEHANDLE),
                *into = luaL_checkudata(lua, 2, LUA_FILEHANDLE);
    luaL_argcheck(lua, !into->closef, 2, "the handle has a stream");
    *into = *from;
    from->closef = NULL;
    return 0;
}

const Module file_handles_module = {
    .native_name = "enginejs.game.native.file_handles",
    .natives = (const luaL_Reg[]){{"new", new_file_handle}, {"move_stream", move_stream}, {0}},
};
