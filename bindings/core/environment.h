/* The global `g`: a table of functions, whose properties and listeners go through its metatable. */
#pragma once

#include <lua.h>

void environment_open(lua_State *lua);
