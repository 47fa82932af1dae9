#pragma once

#include <lua.h>

/* Makes the Binding and the metatable of every type that the runtime's modules declare. */
void bind_types(lua_State *lua);
