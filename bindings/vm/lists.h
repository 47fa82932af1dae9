/* The functions of `table` that change a list, and that tell the trace (trace.h) of it. */
#pragma once

#include <lua.h>

int vm_insert(lua_State *lua);
int vm_remove(lua_State *lua);
int vm_sort(lua_State *lua);

/* The running C function is about to change the list that is its first argument. */
void vm_trace_list(lua_State *lua);

/* The iterators that Lua's `ipairs` and `pairs` return. */
extern const lua_CFunction vm_ipairs_iterator, vm_pairs_iterator;
