/* For modules that hand a script a Pincel. */
#pragma once

#include "core/runtime.h"
#include "scene/drawing.h"

/* Pops a function and its `arguments`, and calls it with them and a new Pincel for a canvas of that size.
 * Returns what it drew, which the caller must release before anything can raise. */
Drawing *pincel_record(lua_State *lua, int arguments, Vector size);

/* Runs the scene's draw listeners as a pause does: no time passes for what they draw. */
void pincel_run_listeners(lua_State *lua);
