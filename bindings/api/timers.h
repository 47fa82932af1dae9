#pragma once

#include "core/module.h"

/* Pushes a field of enginejs.game.state, and tells whether it is a table. Cheap enough for every step. */
bool push_state_field(lua_State *lua, const char *field);
