#pragma once

#include <lauxlib.h>

/* Pushes on `to` a copy of a value of another Lua state. Booleans, numbers, strings and tables of them, up
 * to 32 deep, are copied, and a file handle is moved; anything else becomes nil. It allocates nothing in
 * `from`. */
void transfer(lua_State *from, int index, lua_State *to);
