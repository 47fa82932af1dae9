/* Hashes and checksums, for the engine's own Lua. */
#include "base/hash.h"
#include "base/random.h"
#include "core/module.h"

#include <string.h>
#include <zlib.h>

static int hash_text(lua_State *lua) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    lua_pushinteger(lua, (lua_Integer)hash_bytes(bytes, size));
    return 1;
}

static int checksum(lua_State *lua) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    lua_pushinteger(lua, (lua_Integer)crc32_z((uLong)luaL_optinteger(lua, 2, 0), (const Bytef *)bytes, size));
    return 1;
}

static int fingerprint(lua_State *lua) {
    uint64_t bits = (uint64_t)lua_type(lua, 1);
    if (lua_type(lua, 1) == LUA_TSTRING) {
        bits = hash_bytes(lua_tostring(lua, 1), lua_rawlen(lua, 1));
    } else if (lua_type(lua, 1) == LUA_TNUMBER) {
        double number = lua_tonumber(lua, 1);
        memcpy(&bits, &number, sizeof bits);
    } else if (lua_toboolean(lua, 1)) {
        bits += LUA_NUMTYPES;
    }
    lua_pushinteger(lua, (lua_Integer)random_mix(random_mix(bits) + (uint64_t)lua_tointeger(lua, 2)));
    return 1;
}

const Module hashing_module = {
    .native_name = "enginejs.shared.native.hashing",
    .natives =
        (const luaL_Reg[]){
            {"hash_text", hash_text}, {"checksum", checksum}, {"fingerprint", fingerprint}, {0}},
};
