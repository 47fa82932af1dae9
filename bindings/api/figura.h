/* What other bindings need of figures. `index` is that of a figure's handle. */
#pragma once

#include "core/runtime.h"

/* As g.AgregarFigura and g.QuitarFigura: children come and go with their parent. */
void figura_add(lua_State *lua, int index);
void figura_remove(lua_State *lua, int index);

/* The `set` hook of Figura.rigido. */
void figura_set_body(void *self, Argument value);

/* The `locate` hook of a property that is kept in the ties. */
void *figura_locate_ties(void *self, bool writing);

/* The ties to write to. */
FigureTies *figura_ties(lua_State *lua, Figure *figure);

/* Pushes the figure if it is in the scene, else nil: the way to follow an uncounted link. */
void figura_push_if_present(lua_State *lua, Figure *figure);

/* Pushes a list of the figure's children, oldest first; or nil, and returns false. */
bool family_push_children(lua_State *lua, int index);

/* Enters the figure among its parent's children, or strikes it out. It keeps its parent either way. */
void family_enrol(lua_State *lua, int index, bool enrolled);
