#include "core/turn.h"

#include "assets/cache.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"

static void run_phase(void *context, StepPhase phase) {
    lua_State *lua = context;
    FOR_EACH_MODULE (module, runtime_of(lua)->api)
        if (module->on_phase[phase]) module->on_phase[phase](lua);
}

static int run_protected(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    cache_expire_checks();
    simulation_turn(runtime->simulation, lua_toboolean(lua, 1), run_phase, lua);
    handles_unpin_abandoned(lua);
    collector_after_turn(lua);
    return 0;
}

void turn_run(lua_State *lua, bool forced) {
    Runtime *runtime = runtime_of(lua);
    lua_pushcfunction(lua, raise_keep_traceback);
    lua_pushcfunction(lua, run_protected);
    lua_pushboolean(lua, forced);
    runtime->stepping = true;
    int status = lua_pcall(lua, 1, 0, -3);
    runtime->stepping = false;
    if (status != LUA_OK) lua_error(lua);
    lua_pop(lua, 1);
}
