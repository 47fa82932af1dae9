/* Lua's standard libraries, as one unit. Their source is unchanged. */
#define LUA_LIB

#include "lua_paths.h"

#include <lprefix.h>

#include "vm/vm.h"

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */

/* A state that luaL_newstate makes, as a C module may, also needs room after each object: see allocator.h. */
#define realloc(block, size) realloc(block, (size) + 8)
#include <lauxlib.c>
#undef realloc

int (*vm_resume)(lua_State *, lua_State *, int, int *) = lua_resume;
#define lua_resume vm_resume

#define l_randomizePivot() (~0U) /* In place of the clock. */

#include <lbaselib.c>
#include <lcorolib.c>
#include <ldblib.c>
#include <linit.c>
#include <liolib.c>
#include <lmathlib.c>
#include <loadlib.c>
#include <loslib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>

/* NOLINTEND(bugprone-suspicious-include) */

static void replace_function(lua_State *lua, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void vm_open_libraries(lua_State *lua) {
    luaL_openlibs(lua);
    replace_function(lua, "table", "sort", vm_sort);
    replace_function(lua, "debug", "setlocal", vm_set_local);
}
