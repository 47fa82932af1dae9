/* What replays check themselves with. */
#include "core/game.h"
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

const Module digests_module = {
    .natives = (const luaL_Reg[]){{"state_hash", state_hash}, {"checksum", checksum}, {0}},
};
