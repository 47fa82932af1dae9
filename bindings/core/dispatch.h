/* The metamethods of handles: the path of every `transform.x`. */
#pragma once

#include "core/binding.h"

void dispatch_push_metatable(lua_State *lua, Binding *binding);

/* __index and __newindex of every handle but a view. */
int dispatch_index(lua_State *lua);
int dispatch_assign(lua_State *lua);

/* With a handle, or g, at index 1 and a key at 2. The first pushes the value; the second takes it from 3. */
void dispatch_get(lua_State *lua, const Binding *binding, void *self);
void dispatch_set(lua_State *lua, const Binding *binding, void *self);
