/* Frees the assets and surfaces that a game has dropped. Lua paces its collector by its own memory, in which
 * an image of many megabytes is a handle of a few bytes, so this gives it more work as the assets that are
 * held grow. The work depends only on what is held: not on the clock, the window, the sound or what else is
 * cached. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stddef.h>

/* Zeroed, it is ready. */
typedef struct Collector {
    size_t held_bytes; /* Of assets, when last looked at. */
    double owed;       /* In collection cycles. */
    double deferred;   /* The part of that which may wait for later turns. */
    int useful_cycles; /* How many more could find anything that was garbage at the last growth. */
    bool generational; /* The script has chosen that mode. */
} Collector;

/* Both may run finalizers, and free any asset that is not held. */
void collector_before_load(lua_State *lua);
void collector_after_turn(lua_State *lua);
