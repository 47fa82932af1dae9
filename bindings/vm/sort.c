/* table.sort as a merge sort: ties keep their order, and a comparison that fails leaves the table as it was.
 */
#include "vm/internals.h"

#include "vm/lists.h"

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

/* Returns whether every comparison said true. */
static bool sort_places(lua_State *lua, int *places, int *spare, size_t count) {
    if (count < 2) return true;
    size_t half = count / 2, left = 0, right = half;
    bool all_true = sort_places(lua, places, spare, half);
    all_true &= sort_places(lua, places + half, spare, count - half);
    if (count > 4 && !precedes(lua, places[half], places[half - 1])) return false;
    memcpy(spare, places, half * sizeof *places);
    for (int *merged = places; left < half; merged++) {
        *merged =
            right < count && precedes(lua, places[right], spare[left]) ? places[right++] : spare[left++];
        all_true &= left == 0 || right == count;
    }
    return all_true;
}

/* Whether the order also puts sorted neighbours the other way round. A real order denies that at the first
 * question. It is asked often enough that one which answers at random, as people shuffle, is let through. */
static bool contradicts_itself(lua_State *lua, const int *places, int count) {
    for (int asked = 0; asked < 40; asked++)
        if (!precedes(lua, places[asked % (count - 1) + 1], places[asked % (count - 1)])) return false;
    return true;
}

int vm_sort(lua_State *lua) {
    if (lua_type(lua, TABLE) != LUA_TUSERDATA) luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_Integer count = luaL_len(lua, TABLE);
    if (count < 2) return 0;
    luaL_argcheck(lua, count < INT_MAX, TABLE, "array too big");
    if (!lua_isnoneornil(lua, COMPARISON)) luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    vm_trace_list(lua);
    lua_settop(lua, COMPARISON);
    lua_createtable(lua, (int)count, 0);
    int *places = lua_newuserdatauv(lua, (size_t)(count + count / 2) * sizeof *places, 0);
    for (int i = 0; i < count; i++) {
        places[i] = i;
        lua_geti(lua, TABLE, i + 1);
        lua_rawseti(lua, VALUES, i + 1);
    }
    bool all_true = sort_places(lua, places, places + count, (size_t)count);
    /* Lua's own sort refuses such an order too, except among three values or fewer. */
    if (all_true && count > 3 && contradicts_itself(lua, places, (int)count))
        luaL_error(lua, "invalid order function for sorting");
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, VALUES, places[i] + 1);
        lua_seti(lua, TABLE, i + 1);
    }
    return 0;
}
