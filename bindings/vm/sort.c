/* table.sort as a merge sort: ties keep their order, and a comparison that fails leaves the table as it was.
 */
#include "vm/internals.h"

#include "vm/sort.h"

#include <lauxlib.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

enum { TABLE = 1, COMPARISON, VALUES };

/* It is looked up each time, since a comparison can reach the table at VALUES through the debug library. */
static const TValue *value_at(const lua_State *lua, int place) {
    const Table *values = hvalue(s2v(lua->ci->func.p + VALUES));
    return (unsigned)place < values->alimit && !isempty(&values->array[place]) ? &values->array[place]
                                                                               : &G(lua)->nilvalue;
}

static bool precedes(lua_State *lua, int a, int b) {
    const TValue *comparison = s2v(lua->ci->func.p + COMPARISON);
    if (ttisnil(comparison)) return luaV_lessthan(lua, value_at(lua, a), value_at(lua, b));
    StkId call = lua->top.p;
    setobj2s(lua, call, comparison);
    setobj2s(lua, call + 1, value_at(lua, a));
    setobj2s(lua, call + 2, value_at(lua, b));
    lua->top.p += 3;
    luaD_callnoyield(lua, call, 1);
    lua->top.p--;
    return !l_isfalse(s2v(lua->top.p));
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
        places[i] = i;
        lua_geti(lua, TABLE, i + 1);
        lua_rawseti(lua, VALUES, i + 1);
    }
    sort_places(lua, places, places + count, (size_t)count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, VALUES, places[i] + 1);
        lua_seti(lua, TABLE, i + 1);
    }
    return 0;
}
