/* The host's clock, signals and files. */
#include "app/pacer.h"
#include "assets/files.h"
#include "core/module.h"
#include "platform/clock.h"
#include "platform/loop.h"
#include "platform/signals.h"
#include "vm/watchdog.h"

static int version(lua_State *host) {
    lua_pushliteral(host, ENGINEJS_VERSION);
    return 1;
}

static int now(lua_State *host) {
    lua_pushnumber(host, clock_now());
    return 1;
}

static int start_watchdog(lua_State *host) {
    watchdog_start(lua_toboolean(host, 1));
    return 0;
}

static int termination(lua_State *host) {
    signals_termination() ? lua_pushinteger(host, signals_termination()) : lua_pushnil(host);
    return 1;
}

static int pace(lua_State *host) {
    Pacer pacer = {luaL_checknumber(host, 1), luaL_checknumber(host, 2)};
    double rate = luaL_checknumber(host, 4);
    lua_pushinteger(host, pacer_take_steps(&pacer, luaL_checknumber(host, 3), rate));
    lua_pushnumber(host, pacer.accumulator);
    lua_pushnumber(host, pacer_next_step_time(&pacer, rate));
    return 3;
}

static int mount(lua_State *host) {
    const char *path = luaL_checkstring(host, 1);
    Error error;
    bool is_folder = filesystem_kind(path) == FILE_FOLDER;
    bool mounted = is_folder ? files_mount_folder(path, &error) : files_mount_archive(path, &error);
    lua_pushboolean(host, mounted);
    lua_pushstring(host, mounted ? NULL : error.message);
    return 2;
}

static int go_headless(__attribute__((unused)) lua_State *host) {
    speaker_go_headless();
    return 0;
}

static int follows_display(lua_State *host) {
    lua_pushboolean(host, loop_follows_display());
    return 1;
}

const Module process_module = {
    .native_name = "enginejs.host.native.process",
    .natives = (const luaL_Reg[]){{"version", version},
                                  {"now", now},
                                  {"go_headless", go_headless},
                                  {"start_watchdog", start_watchdog},
                                  {"termination", termination},
                                  {"pace", pace},
                                  {"follows_display", follows_display},
                                  {"mount", mount},
                                  {0}},
};
