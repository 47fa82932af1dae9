#include "host/transfer.h"

enum { DEPTH_LIMIT = 32 };

static void transfer_value(lua_State *from, int index, lua_State *to, int depth);

static void transfer_table(lua_State *from, int index, lua_State *to, int depth) {
    lua_createtable(to, (int)lua_rawlen(from, index), 0);
    for (lua_pushnil(from); lua_next(from, index); lua_pop(from, 1)) {
        transfer_value(from, lua_gettop(from) - 1, to, depth + 1);
        transfer_value(from, lua_gettop(from), to, depth + 1);
        if (lua_isnil(to, -2))
            lua_pop(to, 2);
        else
            lua_rawset(to, -3);
    }
}

/* The handle that had the stream is left closed. */
static void transfer_stream(luaL_Stream *stream, lua_State *to) {
    luaL_Stream *moved = lua_newuserdatauv(to, sizeof *moved, 0);
    *moved = *stream;
    stream->closef = NULL;
    luaL_setmetatable(to, LUA_FILEHANDLE);
}

static void transfer_value(lua_State *from, int index, lua_State *to, int depth) {
    luaL_checkstack(to, 2, NULL);
    int type = lua_type(from, index);
    if (type == LUA_TBOOLEAN)
        lua_pushboolean(to, lua_toboolean(from, index));
    else if (lua_isinteger(from, index))
        lua_pushinteger(to, lua_tointeger(from, index));
    else if (type == LUA_TNUMBER)
        lua_pushnumber(to, lua_tonumber(from, index));
    else if (type == LUA_TSTRING)
        lua_pushlstring(to, lua_tostring(from, index), lua_rawlen(from, index));
    else if (type == LUA_TTABLE && depth < DEPTH_LIMIT && lua_checkstack(from, 2))
        transfer_table(from, index, to, depth);
    else if (type == LUA_TUSERDATA && lua_checkstack(from, 2) && luaL_testudata(from, index, LUA_FILEHANDLE))
        transfer_stream(lua_touserdata(from, index), to);
    else
        lua_pushnil(to);
}

void transfer(lua_State *from, int index, lua_State *to) {
    transfer_value(from, lua_absindex(from, index), to, 0);
}
