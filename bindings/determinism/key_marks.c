/* The linker routes three of Lua's own calls through here: see wrap.cmake. */
#include "determinism/key_marks.h"

#include "core/tagged_value.h"

#include <assert.h>
#include <lua.h>

static_assert(LUA_VERSION_RELEASE_NUM >= 50403 && LUA_VERSION_NUM == 504, "luaH_finishset is from Lua 5.4.3");

static bool is_hashed_by_address(int type) {
    return type > LUA_TSTRING || type == LUA_TLIGHTUSERDATA;
}

unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed);
void __wrap_luaH_finishset(lua_State *lua, void *table, const TaggedValue *key, const void *slot,
                           void *value);
void __real_luaH_finishset(lua_State *lua, void *table, const TaggedValue *key, const void *slot,
                           void *value);
void __wrap_lua_rawset(lua_State *lua, int index);
void __real_lua_rawset(lua_State *lua, int index);

/* Outside its own file it is called once, to make a new state's seed of addresses and the time. */
unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed) {
    (void)bytes, (void)size, (void)seed;
    return 0x2545f491;
}

/* Every assignment to a key that has no value yet ends here. */
void __wrap_luaH_finishset(lua_State *lua, void *table, const TaggedValue *key, const void *slot,
                           void *value) {
    uint8_t *marks = heap_table_marks(table);
    if (*marks || is_hashed_by_address(key->tag & 15)) *marks = TABLE_HAD_OBJECT_KEY | TABLE_GAINED_KEY;
    __real_luaH_finishset(lua, table, key, slot, value);
}

void __wrap_lua_rawset(lua_State *lua, int index) {
    uint8_t *marks = heap_table_marks(lua_topointer(lua, index));
    if (!*marks && is_hashed_by_address(lua_type(lua, -2))) *marks = TABLE_HAD_OBJECT_KEY | TABLE_GAINED_KEY;
    if (*marks == TABLE_HAD_OBJECT_KEY && lua_checkstack(lua, 1)) {
        index = lua_absindex(lua, index);
        lua_pushvalue(lua, -2);
        if (lua_rawget(lua, index) == LUA_TNIL) *marks |= TABLE_GAINED_KEY;
        lua_pop(lua, 1);
    }
    __real_lua_rawset(lua, index);
}
