/* Runs turns of the loop with the script's listeners. Play, tests and replays all come through here. */
#pragma once

#include "core/runtime.h"

/* Input, then a step if the animation runs or the turn is `forced`. Raises what a listener raises. */
void turn_run(lua_State *lua, bool forced);
