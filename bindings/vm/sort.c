/* table.sort as a merge sort: ties keep their order, and a comparison that fails leaves the table as it was. */
#include "vm/vm.h"

#include <lauxlib.h>
#include <limits.h>
#include <string.h>

enum { TABLE = 1, COMPARISON, VALUES };

/* Places are indices into VALUES. */
static bool precedes(lua_State *lua, int a, int b) {
    bool by_function = !lua_isnil(lua, COMPARISON);
    if (by_function) lua_pushvalue(lua, COMPARISON);
    lua_rawgeti(lua, VALUES, a);
    lua_rawgeti(lua, VALUES, b);
    if (by_function) lua_call(lua, 2, 1);
    bool result = by_function ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_pop(lua, by_function ? 1 : 2);
    return result;
}

static void sort_places(lua_State *lua, int *places, int *spare, size_t count) {
    if (count < 2) return;
    size_t half = count / 2, left = 0, right = half;
    sort_places(lua, places, spare, half);
    sort_places(lua, places + half, spare, count - half);
    if (count > 4 && !precedes(lua, places[half], places[half - 1])) return;
    memcpy(spare, places, half * sizeof *places);
    for (int *merged = places; left < half; merged++)
        *merged =
            right < count && precedes(lua, places[right], spare[left]) ? places[right++] : spare[left++];
}

/* An order that puts a value before itself, as `<=` does, is no order. */
static bool is_reflexive(lua_State *lua) {
    lua_pushvalue(lua, COMPARISON);
    lua_geti(lua, TABLE, 1);
    lua_pushvalue(lua, -1);
    lua_call(lua, 2, 1);
    bool result = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return result;
}

int vm_sort(lua_State *lua) {
    if (lua_type(lua, TABLE) != LUA_TUSERDATA) luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_Integer count = luaL_len(lua, TABLE);
    if (count < 2) return 0;
    luaL_argcheck(lua, count < INT_MAX, TABLE, "array too big");
    if (!lua_isnoneornil(lua, COMPARISON)) luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    lua_settop(lua, COMPARISON);
    /* Lua's own sort decides whether that is an error. It never notices among three values or fewer. */
    if (count > 3 && !lua_isnil(lua, COMPARISON) && is_reflexive(lua))
        return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    lua_createtable(lua, (int)count, 0);
    int *places = lua_newuserdatauv(lua, (size_t)(count + count / 2) * sizeof *places, 0);
    for (int i = 0; i < count; i++) {
        places[i] = i + 1;
        lua_geti(lua, TABLE, i + 1);
        lua_rawseti(lua, VALUES, i + 1);
    }
    sort_places(lua, places, places + count, (size_t)count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, VALUES, places[i]);
        lua_seti(lua, TABLE, i + 1);
    }
    return 0;
}
