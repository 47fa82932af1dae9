/* Parents and children. `index` is that of a figure's handle. */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* Pushes a list of the figure's children, oldest first; or nil, and returns false. */
bool family_push_children(lua_State *lua, int index);

/* Adds the figure to its parent's list of children, or removes it. It keeps its parent either way. */
void family_set_listed(lua_State *lua, int index, bool listed);
