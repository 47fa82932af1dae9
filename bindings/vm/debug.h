/* What the engine needs to know of a script's calls. */
#pragma once

#include <lua.h>

/* Pushes "file:line: " for the nearest line of the user's own code, or "". */
void vm_push_user_position(lua_State *lua);

/* Tells apart the places where a Lua function can be, more finely than lines do. NULL for a C function. */
const void *vm_instruction_of(const lua_Debug *frame);

/* debug.setlocal. Lua's own is its upvalue. */
int vm_set_local(lua_State *lua);
