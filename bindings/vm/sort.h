#pragma once

#include <lua.h>

/* table.sort. */
int vm_sort(lua_State *lua);
