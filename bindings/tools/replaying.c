/* The game's side of recording and checking a replay. */
#include "tools/replaying.h"

#include "base/hash.h"
#include "base/random.h"
#include "scene/hash.h"

#include <string.h>

extern const Module replaying_module;

/* Lua keeps the state of math.random in a userdata, its only upvalue. */
static int random_state(lua_State *lua) {
    luaL_argcheck(lua, lua_getupvalue(lua, 1, 1) && lua_isuserdata(lua, -1), 1, "not math.random");
    void *state = lua_touserdata(lua, -1);
    size_t size = lua_rawlen(lua, -1);
    if (lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 2) == size)
        memcpy(state, lua_tostring(lua, 2), size);
    lua_pushlstring(lua, state, size);
    return 1;
}

static int state_hash(lua_State *lua) {
    size_t size = 0;
    const char *random = luaL_checklstring(lua, 1, &size);
    SceneHash hash = scene_hash(scene_of(lua));
    lua_pushinteger(lua, (lua_Integer)random_mix(hash.whole ^ hash_bytes(random, size)));
    lua_pushinteger(lua, (lua_Integer)hash.figures);
    return 2;
}

/* The module's state is one flag, which spares the host a call into the game after most steps. */
static int note_request(lua_State *lua) {
    *(bool *)module_state(runtime_of(lua), &replaying_module) = true;
    return 0;
}

bool replaying_take_request_flag(const Runtime *runtime) {
    bool *flag = module_state(runtime, &replaying_module), was_set = *flag;
    *flag = false;
    return was_set;
}

const Module replaying_module = {
    .state_size = sizeof(bool),
    .native_name = "enginejs.game.native.replaying",
    .natives =
        (const luaL_Reg[]){
            {"random_state", random_state}, {"state_hash", state_hash}, {"note_request", note_request}, {0}},
};
