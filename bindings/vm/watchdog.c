#include "vm/watchdog.h"

#include "platform/signals.h"
#include "vm/debug.h"
#include "vm/vm.h"

#include <lauxlib.h>
#include <signal.h>
#include <stdlib.h>

enum { TICKS_PER_SECOND = 4, PATIENCE = WATCHDOG_SECONDS * TICKS_PER_SECOND, LAST_TICK = 2 * PATIENCE };

/* Shared with a signal handler on the same thread. */
static lua_State *volatile running;
static volatile sig_atomic_t ticks, timed, unwinding, raised;

static bool is_exiting;

static _Noreturn void raise_reason(lua_State *lua) {
    raised = true;
    luaL_checkstack(lua, 2, NULL);
    vm_push_user_position(lua);
    if (is_exiting || signals_termination())
        lua_pushliteral(lua, "the game has ended");
    else
        lua_pushfstring(lua, "the script was stopped after running for %d seconds; is this loop endless?",
                        WATCHDOG_SECONDS);
    lua_concat(lua, 2);
    lua_error(lua);
    abort();
}

/* The engine's own Lua is let through: it has long jobs, and it cleans up after an unwinding script. */
static void raise_again(lua_State *lua, lua_Debug *frame) {
    if (!unwinding) {
        lua_sethook(lua, NULL, 0, 0); /* Left over from an earlier unwinding. */
        return;
    }
    lua_getinfo(lua, "S", frame);
    if (!vm_is_engine_source(frame->source)) raise_reason(lua);
    if (!raised) ticks = PATIENCE;
}

static void arm(lua_State *lua) {
    unwinding = true;
    lua_sethook(lua, raise_again, LUA_MASKCOUNT, 1);
}

static void tick(void) {
    if (!running) return;
    ticks = ticks + (timed || unwinding);
    if (ticks >= PATIENCE || signals_termination()) arm(running);
    if (ticks >= LAST_TICK)
        signals_exit_now("enginejs: a script is stuck where it cannot be stopped: in a __gc finalizer, an "
                         "error handler or a string pattern\n");
}

/* A hook belongs to one coroutine alone, so the watchdog follows the script into each. */
static int resume(lua_State *coroutine, lua_State *from, int arguments, int *results) {
    lua_State *resumer = running;
    if (resumer) running = coroutine;
    int status = lua_resume(coroutine, from, arguments, results);
    running = resumer;
    if (unwinding && resumer) arm(resumer);
    return status;
}

void watchdog_start(bool limit_time) {
    vm_resume = resume;
    timed = limit_time;
    signals_catch_termination();
    signals_tick_while_busy(1.0 / TICKS_PER_SECOND, tick);
}

WatchdogScope watchdog_enter(lua_State *lua) {
    WatchdogScope scope = {running};
    ticks = 0;
    running = lua;
    return scope;
}

void watchdog_leave(WatchdogScope scope) {
    running = scope.outer;
    ticks = unwinding = raised = is_exiting = false;
}

void watchdog_feed(lua_State *lua) {
    if (raised || signals_termination()) {
        arm(lua);
        raise_reason(lua);
    }
    ticks = unwinding = 0;
}

void watchdog_unwind(lua_State *lua) {
    is_exiting = true;
    arm(lua);
    raise_reason(lua);
}
