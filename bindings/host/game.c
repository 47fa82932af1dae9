#include "host/game.h"

#include "app/checkpoint.h"
#include "core/lifetime.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "core/turn.h"
#include "host/transfer.h"
#include "platform/signals.h"
#include "tools/replaying.h"
#include "vm/watchdog.h"

static const char game_name[] = "Game";

Game *check_game(lua_State *host, int index) {
    Game *game = luaL_checkudata(host, index, game_name);
    if (!game->runtime) luaL_error(host, "the game has been closed");
    return game;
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
    return run_in_game(host, check_game(host, 1)->runtime, call_body);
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
    return run_in_game(host, check_game(host, 1)->runtime, turn_body);
}

static int turns(lua_State *host) {
    lua_pushinteger(host, (lua_Integer)check_game(host, 1)->runtime->live->turns);
    return 1;
}

static int animating(lua_State *host) {
    lua_pushboolean(host, check_game(host, 1)->runtime->live->animating);
    return 1;
}

static int step_rate(lua_State *host) {
    const Settings *settings = check_game(host, 1)->runtime->live->scene.settings;
    lua_pushnumber(host, settings->steps_per_second * settings->time_scale);
    return 1;
}

static int exit_code(lua_State *host) {
    const Runtime *runtime = check_game(host, 1)->runtime;
    runtime->exiting ? lua_pushinteger(host, runtime->exit_code) : lua_pushnil(host);
    return 1;
}

static int mute(lua_State *host) {
    audio_set_muted(&check_game(host, 1)->runtime->live->audio, lua_toboolean(host, 2));
    return 0;
}

static int remember(lua_State *host) {
    Game *game = check_game(host, 1);
    composer_remember(game->composer, &game->runtime->live->scene);
    return 0;
}

static int take_request_flag(lua_State *host) {
    lua_pushboolean(host, replaying_take_request_flag(check_game(host, 1)->runtime));
    return 1;
}

static int checkpoint(lua_State *host) {
    Game *game = check_game(host, 1);
    Checkpoint *taken =
        or_out_of_memory(host, checkpoint_take(&game->runtime->store, game->runtime, sizeof(Runtime)));
    checkpoint_free(game->checkpoint);
    game->checkpoint = taken;
    return 0;
}

static int restore(lua_State *host) {
    Game *game = check_game(host, 1);
    luaL_argcheck(host, game->checkpoint, 1, "the game has no checkpoint");
    bool muted = game->runtime->live->audio.muted;
    audio_set_muted(&game->runtime->live->audio, true);
    checkpoint_restore(game->checkpoint);
    audio_after_restore(&game->runtime->live->audio, muted);
    composer_destroy(game->composer);
    game->composer = composer_create();
    return 0;
}

static int close_game(lua_State *host) {
    Game *game = luaL_checkudata(host, 1, game_name);
    if (!game->runtime) return 0;
    composer_destroy(game->composer);
    runtime_destroy(game->runtime);
    checkpoint_free(game->checkpoint);
    *game = (Game){NULL};
    return 0;
}

static int new_game(lua_State *host) {
    const luaL_Reg methods[] = {{"call", call},
                                {"turn", turn},
                                {"turns", turns},
                                {"animating", animating},
                                {"step_rate", step_rate},
                                {"exit_code", exit_code},
                                {"mute", mute},
                                {"remember", remember},
                                {"take_request_flag", take_request_flag},
                                {"checkpoint", checkpoint},
                                {"restore", restore},
                                {"close", close_game},
                                {"__gc", close_game},
                                {"__close", close_game},
                                {0}};
    bool runs_specs = lua_toboolean(host, 1);
    Game *game = lua_newuserdatauv(host, sizeof *game, 0);
    *game = (Game){NULL};
    if (luaL_newmetatable(host, game_name)) {
        luaL_setfuncs(host, methods, 0);
        lua_pushvalue(host, -1);
        lua_setfield(host, -2, "__index");
    }
    lua_setmetatable(host, -2);
    game->runtime = or_out_of_memory(host, runtime_create(runtime_of(host)->api, false));
    game->composer = composer_create();
    game->runtime->runs_specs = runs_specs;
    return 1;
}

const Module game_module = {
    .native_name = "enginejs.host.native.games",
    .natives = (const luaL_Reg[]){{"new", new_game}, {0}},
};
