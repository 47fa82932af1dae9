#pragma once

#include "core/module.h"
#include "scene/tile_layout.h"

extern const Type celdas_type;

/* The column and row in two arguments of the running function. */
CellPlace check_cell_place(lua_State *lua, int first);
