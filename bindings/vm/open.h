#pragma once

#include <lua.h>

/* As luaL_openlibs, with our table.sort and debug.setlocal. */
void vm_open_libraries(lua_State *lua);
