/* In `g.Figura{ ... }` nothing but the call ever holds the table. The compiler marks such calls, so that a
 * constructor can give the table's fields back to the allocator at once. They are most of a spawn's garbage,
 * and the next spawn takes the same memory while it is still in the processor's cache. */
#pragma once

#include <lua.h>

/* Empties the table at `index`, which must be the running C function's first argument, if it is a literal
 * that the caller wrote in the call. */
void vm_discard_literal(lua_State *lua, int index);
