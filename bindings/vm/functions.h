/* The sites of Lua's objects. */
#pragma once

#include "vm/notes.h"
#include "vm/stack.h"

/* As vm_site. */
Site site_of(lua_State *lua, const GCObject *object);

bool is_handle(lua_State *lua, const GCObject *object);
