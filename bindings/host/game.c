#include "host/game.h"

#include "app/checkpoint.h"
#include "base/heap_copy.h"
#include "core/lifetime.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "core/turn.h"
#include "host/transfer.h"
#include "platform/clock.h"
#include "platform/signals.h"
#include "tools/replaying.h"
#include "vm/streams.h"
#include "vm/watchdog.h"

#include <math.h>

static const char game_name[] = "Game", checkpoint_name[] = "Checkpoint";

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

static int collect_body(lua_State *lua) {
    lua_State *host = lua_touserdata(lua, 1);
    double deadline = lua_tonumber(host, 2);
    lua_pushboolean(lua, vm_collect_for_copy(lua, lua_toboolean(host, 3), clock_has_passed, &deadline));
    return 1;
}

static int collect(lua_State *host) {
    luaL_checknumber(host, 2);
    return run_in_game(host, check_game(host, 1)->runtime, collect_body);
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

static int hold_music(lua_State *host) {
    audio_await_turn(&check_game(host, 1)->runtime->live->audio);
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

static int heap_size(lua_State *host) {
    lua_pushinteger(host, (lua_Integer)check_game(host, 1)->runtime->store.heap.regions.size);
    return 1;
}

static int close_checkpoint(lua_State *host) {
    Checkpoint **checkpoint = luaL_checkudata(host, 1, checkpoint_name);
    checkpoint_free(*checkpoint);
    *checkpoint = NULL;
    return 0;
}

static Checkpoint *check_checkpoint(lua_State *host, int index) {
    Checkpoint *checkpoint = *(Checkpoint **)luaL_checkudata(host, index, checkpoint_name);
    luaL_argcheck(host, checkpoint, index, "the checkpoint has been closed");
    return checkpoint;
}

static int hold_assets(lua_State *host) {
    lua_pushboolean(host, checkpoint_hold_assets(check_checkpoint(host, 1)));
    return 1;
}

static void set_methods(lua_State *host, const char *name, const luaL_Reg *methods) {
    if (luaL_newmetatable(host, name)) {
        luaL_setfuncs(host, methods, 0);
        lua_pushvalue(host, -1);
        lua_setfield(host, -2, "__index");
    }
    lua_setmetatable(host, -2);
}

static int take_checkpoint(lua_State *host) {
    const luaL_Reg methods[] = {{"hold_assets", hold_assets},
                                {"close", close_checkpoint},
                                {"__gc", close_checkpoint},
                                {"__close", close_checkpoint},
                                {0}};
    Runtime *runtime = check_game(host, 1)->runtime;
    double deadline = luaL_optnumber(host, 2, HUGE_VAL);
    Checkpoint **checkpoint = (Checkpoint **)lua_newuserdatauv(host, sizeof(Checkpoint *), 1);
    *checkpoint = NULL;
    set_methods(host, checkpoint_name, methods);
    lua_pushvalue(host, 1);
    lua_setiuservalue(host, -2, 1);
    *checkpoint = checkpoint_take(&runtime->store, runtime, sizeof *runtime, deadline);
    if (!*checkpoint) return 0;
    lua_pushboolean(host, checkpoint_is_whole(*checkpoint));
    return 2;
}

static int restore(lua_State *host) {
    Game *game = check_game(host, 1);
    Checkpoint *checkpoint = check_checkpoint(host, 2);
    lua_getiuservalue(host, 2, 1);
    luaL_argcheck(host, lua_rawequal(host, 1, -1), 2, "the checkpoint is another game's");
    luaL_argcheck(host, checkpoint_is_whole(checkpoint), 2, "the checkpoint is not whole");
    audio_set_muted(&game->runtime->live->audio, true);
    bool restored = checkpoint_restore(checkpoint);
    if (restored) {
        audio_after_restore(&game->runtime->live->audio, true);
        vm_forget_streams(game->runtime->lua);
        composer_destroy(game->composer);
        game->composer = composer_create();
    }
    lua_pushboolean(host, restored);
    return 1;
}

static int checkpoint_bytes(lua_State *host) {
    lua_pushinteger(host, (lua_Integer)heap_copies_size());
    return 1;
}

static int close_game(lua_State *host) {
    Game *game = luaL_checkudata(host, 1, game_name);
    if (!game->runtime) return 0;
    composer_destroy(game->composer);
    runtime_destroy(game->runtime);
    *game = (Game){NULL};
    return 0;
}

static int new_game(lua_State *host) {
    const luaL_Reg methods[] = {{"call", call},
                                {"turn", turn},
                                {"turns", turns},
                                {"collect", collect},
                                {"animating", animating},
                                {"step_rate", step_rate},
                                {"exit_code", exit_code},
                                {"mute", mute},
                                {"hold_music", hold_music},
                                {"remember", remember},
                                {"take_request_flag", take_request_flag},
                                {"heap_size", heap_size},
                                {"checkpoint", take_checkpoint},
                                {"restore", restore},
                                {"close", close_game},
                                {"__gc", close_game},
                                {"__close", close_game},
                                {0}};
    bool runs_specs = lua_toboolean(host, 1);
    Game *game = lua_newuserdatauv(host, sizeof *game, 0);
    *game = (Game){NULL};
    set_methods(host, game_name, methods);
    game->runtime = or_out_of_memory(host, runtime_create(runtime_of(host)->api, false));
    game->composer = composer_create();
    game->runtime->runs_specs = runs_specs;
    return 1;
}

const Module game_module = {
    .native_name = "enginejs.host.native.games",
    .natives = (const luaL_Reg[]){{"new", new_game}, {"checkpoint_bytes", checkpoint_bytes}, {0}},
};
