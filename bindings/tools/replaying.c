/* What scripts/enginejs/replay needs of the engine. */
#include "base/hash.h"
#include "base/random.h"
#include "host/game.h"
#include "platform/quiet.h"
#include "scene/hash.h"

#include <zlib.h>

extern const Module replays_module;

static int state_hash(lua_State *lua) {
    size_t size = 0;
    const char *random = luaL_checklstring(lua, 1, &size);
    SceneHash hash = scene_hash(scene_of(lua));
    lua_pushinteger(lua, (lua_Integer)random_mix(hash.whole ^ hash_bytes(random, size)));
    lua_pushinteger(lua, (lua_Integer)hash.figures);
    return 2;
}

static int checksum(lua_State *lua) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    lua_pushinteger(lua, (lua_Integer)crc32_z((uLong)luaL_optinteger(lua, 2, 0), (const Bytef *)bytes, size));
    return 1;
}

/* The standard output is the process's, whichever Lua state writes to it. */
static int quiet_calls;

static int is_quiet(lua_State *lua) {
    lua_pushboolean(lua, quiet_calls > 0);
    return 1;
}

static int call_quietly(lua_State *lua) {
    int saved = quiet_begin(stdout);
    quiet_calls++;
    int status = lua_pcall(lua, lua_gettop(lua) - 1, 0, 0);
    quiet_calls--;
    quiet_end(stdout, saved);
    return status == LUA_OK ? 0 : lua_error(lua);
}

/* The module's state is one flag, which spares the host a call into the game after most steps. */
static int flag_tape(lua_State *lua) {
    *(bool *)module_state(runtime_of(lua), &replays_module) = true;
    return 0;
}

static int take_tape_flag(lua_State *host) {
    bool *flag = module_state(check_player(host, 1)->runtime, &replays_module);
    lua_pushboolean(host, *flag);
    *flag = false;
    return 1;
}

const Module replays_module = {
    .state_size = sizeof(bool),
    .host_natives = (const luaL_Reg[]){{"take_tape_flag", take_tape_flag}, {0}},
    .natives = (const luaL_Reg[]){{"state_hash", state_hash},
                                  {"checksum", checksum},
                                  {"flag_tape", flag_tape},
                                  {"call_quietly", call_quietly},
                                  {"is_quiet", is_quiet},
                                  {0}},
};
