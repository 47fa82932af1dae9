/* What the engine needs to know of a script's calls. */
#pragma once

#include <lua.h>

/* Pushes "file:line: " for the nearest line of the user's own code, or "". */
void vm_push_user_position(lua_State *lua);

/* debug.setlocal. Lua's own is its upvalue. */
int vm_set_local(lua_State *lua);
