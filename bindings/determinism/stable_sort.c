/* table.sort as a merge sort. Lua's own picks its pivots by the clock, so ties would land differently on each
 * run. Here they keep their order, and a comparison that fails leaves the table as it was. */
#include "core/game.h"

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

static int sort(lua_State *lua) {
    if (lua_type(lua, TABLE) != LUA_TUSERDATA) luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_Integer count = luaL_len(lua, TABLE);
    if (count < 2) return 0;
    luaL_argcheck(lua, count < INT_MAX, TABLE, "array too big");
    if (!lua_isnoneornil(lua, COMPARISON)) luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    lua_settop(lua, COMPARISON);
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

/* For the globals on top of the stack. */
static void replace_sort(lua_State *lua) {
    lua_getfield(lua, -1, "table");
    lua_pushcfunction(lua, sort);
    lua_setfield(lua, -2, "sort");
}

static void open_sort(lua_State *lua) {
    lua_pushglobaltable(lua);
    replace_sort(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_ENGINE_GLOBALS);
    replace_sort(lua);
}

const Module stable_sort_module = {.open = open_sort};
