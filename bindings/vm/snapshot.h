/* A snapshot as a Lua value. */
#pragma once

#include "vm/records.h"

/* Raises unless it is one that has not been dropped. */
HeapSnapshot *check_snapshot(lua_State *lua, int index);
