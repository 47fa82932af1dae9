#pragma once

#include <lua.h>

/* table.sort. Lua's own is its upvalue. */
int vm_sort(lua_State *lua);
