/* The linker routes three of Lua's own calls through here: see wrap.cmake. */
#include "determinism/key_marks.h"

#include "determinism/vacancies.h"

#include <assert.h>
#include <lua.h>

static_assert(LUA_VERSION_RELEASE_NUM >= 50403 && LUA_VERSION_NUM == 504, "luaH_finishset is from Lua 5.4.3");

static bool is_hashed_by_address(int type) {
    return type > LUA_TSTRING || type == LUA_TLIGHTUSERDATA;
}

unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed);
void __wrap_luaH_finishset(lua_State *lua, void *table, const TaggedValue *key, const TaggedValue *slot,
                           TaggedValue *value);
void __real_luaH_finishset(lua_State *lua, void *table, const TaggedValue *key, const TaggedValue *slot,
                           TaggedValue *value);
void __wrap_luaH_set(lua_State *lua, void *table, const TaggedValue *key, TaggedValue *value);
const TaggedValue *luaH_get(void *table, const TaggedValue *key);

/* Outside its own file it is called once, to make a new state's seed of addresses and the time. */
unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed) {
    (void)bytes, (void)size, (void)seed;
    return 0x2545f491;
}

/* Every assignment to a key that has no value yet ends here, and so do some to a key that has one. */
void __wrap_luaH_finishset(lua_State *lua, void *table, const TaggedValue *key, const TaggedValue *slot,
                           TaggedValue *value) {
    if ((slot->tag & 15) == LUA_TNIL && (value->tag & 15) != LUA_TNIL) {
        uint8_t *marks = allocator_table_marks(table);
        int type = key->tag & 15;
        if (*marks || is_hashed_by_address(type) || (type == LUA_TSTRING && key_may_be_returning(table, key)))
            *marks = TABLE_NEEDS_SORTING | TABLE_GAINED_KEY;
    }
    __real_luaH_finishset(lua, table, key, slot, value);
}

/* lua_rawset's. Lua's own calls luaH_finishset within its file, out of the linker's reach. */
void __wrap_luaH_set(lua_State *lua, void *table, const TaggedValue *key, TaggedValue *value) {
    __wrap_luaH_finishset(lua, table, key, luaH_get(table, key), value);
}
