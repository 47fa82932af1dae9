/* Starts tweens, and moves them. */
#pragma once

#include "core/module.h"

/* g.Interpolar */
int tweens_start(lua_State *lua);

/* Runs a step of the tweens, or of those that run in a pause. A script may stop the animation in it. */
void tweens_advance(lua_State *lua, bool paused);

/* Call it when the list of tweens has been restored or merged. */
void tweens_refresh(lua_State *lua);
