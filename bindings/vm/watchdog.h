/* Breaks a script that runs on without end, and unwinds one that asks to exit. Neither can be caught by
 * pcall or left behind in a coroutine. */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* Processor time that a script may spend without returning to the engine or finishing a step. */
enum { WATCHDOG_SECONDS = 5 };

typedef struct WatchdogScope {
    lua_State *outer;
} WatchdogScope;

/* From now on a request to terminate unwinds a busy script, and so does its running too long, if asked. */
void watchdog_start(bool limit_time);

/* Brackets a call from the host into a game. NULL watches nothing. */
WatchdogScope watchdog_enter(lua_State *lua);
void watchdog_leave(WatchdogScope scope);

/* The script is making progress, so its time starts again. Raises if it is being unwound. */
void watchdog_feed(lua_State *lua);

/* The game is ending. Raises, and goes on raising until the script has returned to the host. */
_Noreturn void watchdog_unwind(lua_State *lua);
