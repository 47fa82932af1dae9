/* What scripts/enginejs/replay needs of the engine. */
#include "core/game.h"
#include "platform/quiet.h"
#include "scene/hash.h"

#include <zlib.h>

static int state_hash(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)scene_hash(scene_of(lua)));
    return 1;
}

static int checksum(lua_State *lua) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    lua_pushinteger(lua, (lua_Integer)crc32_z((uLong)luaL_optinteger(lua, 2, 0), (const Bytef *)bytes, size));
    return 1;
}

static int call_quietly(lua_State *lua) {
    int saved = quiet_begin(stdout);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, 0, 0);
    quiet_end(stdout, saved);
    return status == LUA_OK ? 0 : lua_error(lua);
}

const Module replays_module = {
    .natives =
        (const luaL_Reg[]){
            {"state_hash", state_hash}, {"checksum", checksum}, {"call_quietly", call_quietly}, {0}},
};
