#include "host/game.h"

#include "core/lifetime.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "core/turn.h"
#include "host/transfer.h"
#include "platform/signals.h"
#include "vm/watchdog.h"

static const char player_name[] = "Player";

Player *check_player(lua_State *host, int index) {
    Player *player = luaL_checkudata(host, index, player_name);
    if (!player->runtime) luaL_error(host, "the game has been closed");
    return player;
}

static int describe_failure(lua_State *host, lua_State *lua) {
    lua_pushboolean(host, false);
    if (runtime_of(lua)->exiting || signals_termination()) return 1;
    lua_pushcfunction(lua, raise_describe_failure);
    lua_insert(lua, -2);
    WatchdogScope scope = watchdog_enter(lua); /* The error may have a __tostring of the script's. */
    bool described = lua_pcall(lua, 1, 1, 0) == LUA_OK;
    watchdog_leave(scope);
    if (described) {
        transfer(lua, -1, host);
        return 2;
    }
    lua_newtable(host);
    lua_pushstring(host, lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "an error without text");
    lua_setfield(host, -2, "message");
    return 2;
}

/* Runs `body` in the game, with the host's state as its argument. Returns to the host true and the body's
 * results, or false and a Failure; or false alone, if the script was unwound to exit. */
static int run_in_game(lua_State *host, Runtime *runtime, lua_CFunction body) {
    lua_State *lua = runtime->lua;
    lua_settop(lua, 0);
    lua_pushcfunction(lua, raise_keep_traceback);
    lua_pushcfunction(lua, body);
    lua_pushlightuserdata(lua, host);
    WatchdogScope scope = watchdog_enter(lua);
    int status = lua_pcall(lua, 1, LUA_MULTRET, 1);
    watchdog_leave(scope);
    if (status != LUA_OK) return describe_failure(host, lua);
    lua_pushboolean(host, true);
    for (int i = 2; i <= lua_gettop(lua); i++) transfer(lua, i, host);
    return lua_gettop(lua);
}

static int call_body(lua_State *lua) {
    lua_State *host = lua_touserdata(lua, 1);
    for (int i = 4; i <= lua_gettop(host); i++) transfer(host, i, lua);
    script_call(lua, lua_tostring(host, 2), lua_tostring(host, 3), lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua) - 1;
}

static int call(lua_State *host) {
    luaL_checkstring(host, 2);
    luaL_checkstring(host, 3);
    return run_in_game(host, check_player(host, 1)->runtime, call_body);
}

static int turn_body(lua_State *lua) {
    lua_Integer count = lua_tointeger(lua_touserdata(lua, 1), 2);
    for (lua_Integer i = 0; i < count; i++) {
        watchdog_feed(lua);
        turn_run(lua, false);
    }
    return 0;
}

static int turn(lua_State *host) {
    luaL_checkinteger(host, 2);
    return run_in_game(host, check_player(host, 1)->runtime, turn_body);
}

static int turns(lua_State *host) {
    lua_pushinteger(host, (lua_Integer)check_player(host, 1)->runtime->live->turns);
    return 1;
}

static int animating(lua_State *host) {
    lua_pushboolean(host, check_player(host, 1)->runtime->live->animating);
    return 1;
}

static int step_rate(lua_State *host) {
    const Settings *settings = check_player(host, 1)->runtime->live->scene.settings;
    lua_pushnumber(host, settings->steps_per_second * settings->time_scale);
    return 1;
}

static int exit_code(lua_State *host) {
    const Runtime *runtime = check_player(host, 1)->runtime;
    runtime->exiting ? lua_pushinteger(host, runtime->exit_code) : lua_pushnil(host);
    return 1;
}

static int mute(lua_State *host) {
    audio_set_muted(&check_player(host, 1)->runtime->live->audio, lua_toboolean(host, 2));
    return 0;
}

static int remember(lua_State *host) {
    Player *player = check_player(host, 1);
    composer_remember(player->composer, &player->runtime->live->scene);
    return 0;
}

static int close_player(lua_State *host) {
    Player *player = luaL_checkudata(host, 1, player_name);
    if (!player->runtime) return 0;
    composer_destroy(player->composer);
    runtime_destroy(player->runtime);
    player->runtime = NULL;
    return 0;
}

static int new_player(lua_State *host) {
    const luaL_Reg methods[] = {{"call", call},
                                {"turn", turn},
                                {"turns", turns},
                                {"animating", animating},
                                {"step_rate", step_rate},
                                {"exit_code", exit_code},
                                {"mute", mute},
                                {"remember", remember},
                                {"close", close_player},
                                {"__gc", close_player},
                                {"__close", close_player},
                                {0}};
    Player *player = lua_newuserdatauv(host, sizeof *player, 0);
    player->runtime = NULL;
    if (luaL_newmetatable(host, player_name)) {
        luaL_setfuncs(host, methods, 0);
        lua_pushvalue(host, -1);
        lua_setfield(host, -2, "__index");
    }
    lua_setmetatable(host, -2);
    player->runtime = or_out_of_memory(host, runtime_create(runtime_of(host)->api, false));
    player->composer = composer_create();
    return 1;
}

const Module player_module = {.host_natives = (const luaL_Reg[]){{"new_player", new_player}, {0}}};
