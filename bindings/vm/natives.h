/* What hot reload calls of Lua's insides. Each list is a module of natives, and has its types in
 * scripts/enginejs/game/native/. */
#pragma once

#include <lauxlib.h>

extern const luaL_Reg census_natives[], function_natives[], probe_natives[], token_natives[], trace_natives[];

/* With a handle or `g` on top of the stack, pushes the value and the name of each property that is not at its
 * default, and returns how many. It returns -1 if the type has no property that a script can set. */
typedef int (*PushProperties)(lua_State *lua);

/* lua_CFunctions, but for that argument. */
int snapshot_open(lua_State *lua, PushProperties push_properties);
int pairing_open(lua_State *lua);
