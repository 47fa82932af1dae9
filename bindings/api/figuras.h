/* g.figuras, the scene's list: adding and removing figures. `index` is that of a figure's handle. */
#pragma once

#include <lua.h>

/* As g.AgregarFigura and g.QuitarFigura: children come and go with their parent. */
void figura_add(lua_State *lua, int index);
void figura_remove(lua_State *lua, int index);
