#pragma once

#include "core/module.h"

extern const Type sprite_type;

/* For each figure of the kind whose animation ended in this step, calls its own listener and then g's. */
void announce_ended(lua_State *lua, FigureKind kind, const char *listener);
