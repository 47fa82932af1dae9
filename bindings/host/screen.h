#pragma once

#include "app/display.h"

#include <lua.h>

/* The open window, or NULL. */
Display *screen_display(lua_State *host);
