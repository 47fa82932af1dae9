/* Starts timers, and fires them. A timer is a table of named fields: see enginejs/game/timers.lua. */
#pragma once

#include "core/module.h"

/* g.Despues and g.Cada */
int timers_after(lua_State *lua);
int timers_every(lua_State *lua);

/* Fires those that are due, or those of them that run in a pause. */
void timers_advance(lua_State *lua, bool paused);

/* Call it when the list of timers has been restored or merged. */
void timers_refresh(lua_State *lua);
