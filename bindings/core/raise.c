#include "core/raise.h"

#include "core/scripts.h"
#include "vm/debug.h"

#include <lauxlib.h>
#include <stdarg.h>
#include <stdlib.h>

static const char last_error, last_traceback, last_position;

void raise_error(lua_State *lua, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    luaL_checkstack(lua, 2, message);
    vm_push_user_position(lua);
    lua_pushstring(lua, message);
    lua_concat(lua, 2);
    lua_error(lua);
    abort();
}

static bool is_last_error(lua_State *lua, int index) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &last_error);
    bool same = lua_rawequal(lua, index, -1);
    lua_pop(lua, 1);
    return same && !lua_isnil(lua, index);
}

int raise_keep_traceback(lua_State *lua) {
    if (is_last_error(lua, 1)) return 1;
    lua_pushvalue(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_error);
    luaL_traceback(lua, lua, NULL, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_traceback);
    vm_push_user_position(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &last_position);
    return 1;
}

static void take_note(lua_State *lua, const char *key, const char *field) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key);
    lua_setfield(lua, -2, field);
    lua_pushnil(lua);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key);
}

int raise_describe_failure(lua_State *lua) {
    script_require(lua, "enginejs.game.failure");
    lua_getfield(lua, -1, "describe");
    lua_newtable(lua);
    if (is_last_error(lua, 1) || lua_isnil(lua, 1)) {
        take_note(lua, &last_traceback, "traceback");
        take_note(lua, &last_position, "position");
    }
    take_note(lua, &last_error, "error");
    lua_pushvalue(lua, 1);
    lua_setfield(lua, -2, "error");
    lua_call(lua, 1, 1);
    return 1;
}

static int push_owned_string(lua_State *lua) {
    lua_pushlstring(lua, lua_touserdata(lua, 1), (size_t)lua_tointeger(lua, 2));
    return 1;
}

void push_and_free(lua_State *lua, char *bytes, size_t size) {
    lua_pushcfunction(lua, push_owned_string);
    lua_pushlightuserdata(lua, bytes);
    lua_pushinteger(lua, (lua_Integer)size);
    int status = lua_pcall(lua, 2, 1, 0);
    free(bytes);
    if (status != LUA_OK) lua_error(lua);
}

void push_names_and_free(lua_State *lua, FileNames *names) {
    lua_createtable(lua, (int)names->count, 0);
    for (size_t i = 0; i < names->count; i++) {
        lua_pushstring(lua, names->items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    file_names_free(names);
}

const char *push_suggestion(lua_State *lua, const char *nearest) {
    return nearest ? lua_pushfstring(lua, "; did you mean '%s'?", nearest) : lua_pushliteral(lua, "");
}

int push_failure(lua_State *lua, const Error *error) {
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    return 2;
}
