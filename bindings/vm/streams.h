#pragma once

#include <lua.h>

/* Marks each file handle as closed, except the three standard ones, and touches no stream. It runs no Lua and
 * takes no memory, so a restored state can be rid of streams that may be gone before any finalizer sees them.
 */
void vm_forget_streams(lua_State *lua);
