/* Makes handles (core/handle.h), and pins them: a pinned handle is kept alive, and found again by its
 * object's `script_key`. */
#pragma once

#include "scene/object.h"

#include <lua.h>

/* Pushes a handle that has no object yet. `metatable` is from lua_topointer. It may run finalizers. */
void vm_push_handle(lua_State *lua, const void *metatable, bool has_user_value);

/* Pins the object's handle, which is at `index`, unless it is pinned. It may run finalizers. */
void vm_pin(lua_State *lua, int index, Object *object);

/* The object must be pinned. Nothing is allocated. */
void vm_unpin(lua_State *lua, Object *object);
