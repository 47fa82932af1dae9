/* `pairs` and `next`, in the same order on every run. An ordinary table gets Lua's own. One that has had an
 * object for a key is walked by a sorted list of its keys: numbers, booleans, strings, figures from the
 * oldest, fonts by path, then other objects from the oldest. The list lasts until the table gains a key. */
#include "assets/cache.h"
#include "core/handle.h"
#include "determinism/key_marks.h"
#include "scene/font_holder.h"

#include <string.h>

/* The upvalues of `pairs` and `next`. */
#define LISTS lua_upvalueindex(1)       /* By table, weakly. */
#define WEAK_VALUES lua_upvalueindex(2) /* The lists' metatable, so that a removed key can be collected. */
#define STOCK_NEXT lua_upvalueindex(3)
#define STOCK_PAIRS lua_upvalueindex(4)

/* A list's other fields: its length, the place that `next` last gave, and a place before which all is gone.
 */
enum { LIST_COUNT = 0, LIST_CURSOR = -1, LIST_FIRST = -2 };

typedef enum KeyGroup {
    GROUP_INTEGER,
    GROUP_FLOAT,
    GROUP_BOOLEAN,
    GROUP_STRING,
    GROUP_FIGURE,
    GROUP_FONT, /* A font's handle is made again once it has been collected, so its age varies between runs.
                 */
    GROUP_NUMBERED,
    GROUP_OTHER, /* Built-in functions, whose addresses keep their order, and files. */
} KeyGroup;

typedef struct Rank {
    uint64_t number; /* Of a string, its length. */
    const char *text;
    uint32_t place;
    KeyGroup group;
} Rank;

static const uint64_t SIGN_BIT = (uint64_t)1 << 63;

static Rank rank_number(lua_State *lua, int index) {
    if (lua_isinteger(lua, index)) return (Rank){(uint64_t)lua_tointeger(lua, index) ^ SIGN_BIT};
    double number = lua_tonumber(lua, index);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return (Rank){number < 0 ? ~bits : bits | SIGN_BIT, .group = GROUP_FLOAT};
}

static bool has_upvalue(lua_State *lua, int index, int number) {
    bool found = lua_getupvalue(lua, index, number) != NULL;
    lua_pop(lua, found);
    return found;
}

static bool has_birth(lua_State *lua, int index) {
    enum { C_UPVALUE_LIMIT = HEAP_BIRTH_UPVALUE_LIMIT / 2 };
    switch (lua_type(lua, index)) {
    case LUA_TTABLE: return true;
    case LUA_TTHREAD: return lua_tothread(lua, index) != game_of(lua)->lua;
    case LUA_TFUNCTION:
        if (!lua_iscfunction(lua, index)) return !has_upvalue(lua, index, HEAP_BIRTH_UPVALUE_LIMIT + 1);
        return has_upvalue(lua, index, 1) && !has_upvalue(lua, index, C_UPVALUE_LIMIT + 1);
    default: return handle_type(lua, index) != NULL;
    }
}

static Rank rank_of(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) return rank_number(lua, index);
    if (type == LUA_TBOOLEAN) return (Rank){(uint64_t)lua_toboolean(lua, index), .group = GROUP_BOOLEAN};
    if (type == LUA_TSTRING)
        return (Rank){lua_rawlen(lua, index), lua_tostring(lua, index), .group = GROUP_STRING};
    const Type *handle = type == LUA_TUSERDATA ? handle_type(lua, index) : NULL;
    if (handle == &figura_type)
        return (Rank){((Figure *)handle_object(lua, index))->serial, lua_topointer(lua, index),
                      .group = GROUP_FIGURE};
    if (handle && handle->class == &font_holder_class) {
        const char *path = cache_path_of(((FontHolder *)handle_object(lua, index))->font);
        return (Rank){strlen(path), path, .group = GROUP_FONT};
    }
    if (has_birth(lua, index)) return (Rank){heap_birth(lua_topointer(lua, index)), .group = GROUP_NUMBERED};
    return (Rank){(uintptr_t)lua_topointer(lua, index), .group = GROUP_OTHER};
}

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_ranks(const void *first, const void *second) {
    const Rank *a = first, *b = second;
    if (a->group != b->group) return compare_numbers(a->group, b->group);
    int order = a->group == GROUP_STRING || a->group == GROUP_FONT
                    ? memcmp(a->text, b->text, a->number < b->number ? a->number : b->number)
                    : 0;
    if (!order) order = compare_numbers(a->number, b->number);
    /* Figures of two scenes can share a serial. */
    return order || a->group != GROUP_FIGURE ? order
                                             : compare_numbers((uintptr_t)a->text, (uintptr_t)b->text);
}

static lua_Integer get_field(lua_State *lua, int list, int field) {
    lua_rawgeti(lua, list, field);
    lua_Integer value = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return value;
}

static void set_field(lua_State *lua, int list, int field, lua_Integer value) {
    lua_pushinteger(lua, value);
    lua_rawseti(lua, list, field);
}

static void push_new_list(lua_State *lua) {
    int unsorted = lua_gettop(lua) + 1, count = 0;
    lua_newtable(lua);
    *heap_table_marks(lua_topointer(lua, 1)) = TABLE_NEEDS_SORTING;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_rawseti(lua, unsorted, ++count)) lua_copy(lua, -2, -1);
    Rank *ranks = lua_newuserdatauv(lua, (size_t)count * sizeof *ranks, 0);
    for (int i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, unsorted, i + 1);
        ranks[i] = rank_of(lua, lua_gettop(lua));
        ranks[i].place = (uint32_t)i + 1;
    }
    qsort(ranks, (size_t)count, sizeof *ranks, compare_ranks);
    lua_createtable(lua, count, 3);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, ranks[i].place);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_replace(lua, unsorted);
    lua_settop(lua, unsorted);
    set_field(lua, unsorted, LIST_COUNT, count);
    lua_pushvalue(lua, WEAK_VALUES);
    lua_setmetatable(lua, unsorted);
}

/* Pushes the list of the table at index 1, and returns its index. */
static int push_list(lua_State *lua) {
    int list = lua_gettop(lua) + 1;
    lua_pushvalue(lua, 1);
    if (lua_rawget(lua, LISTS) == LUA_TTABLE &&
        !(*heap_table_marks(lua_topointer(lua, 1)) & TABLE_GAINED_KEY))
        return list;
    lua_pop(lua, 1);
    push_new_list(lua);
    lua_pushvalue(lua, 1);
    lua_pushvalue(lua, list);
    lua_rawset(lua, LISTS);
    return list;
}

/* Pushes the first key after `place` that the table still has, and its value, and returns its place. At the
 * end it returns 0 with a nil on top. */
static lua_Integer push_entry_after(lua_State *lua, int table, int list, lua_Integer place,
                                    lua_Integer count) {
    while (++place <= count) {
        lua_rawgeti(lua, list, place);
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return place;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 0;
}

/* The place of the key at index 2 or, if it has gone from the list, that of the last key before it. */
static lua_Integer find_place(lua_State *lua, int list, lua_Integer count) {
    lua_Integer low = get_field(lua, list, LIST_CURSOR);
    lua_rawgeti(lua, list, low);
    if (low && lua_rawequal(lua, -1, 2)) return low;
    Rank wanted = rank_of(lua, 2);
    low = 0;
    for (lua_Integer high = count; low < high; lua_settop(lua, list)) {
        lua_Integer middle = (low + high + 1) / 2, probe = middle;
        while (probe <= high && lua_rawgeti(lua, list, probe) == LUA_TNIL) lua_pop(lua, 1), probe++;
        Rank rank = probe <= high ? rank_of(lua, lua_gettop(lua)) : wanted;
        if (probe <= high && compare_ranks(&rank, &wanted) <= 0)
            low = probe;
        else
            high = middle - 1;
    }
    return low;
}

static bool needs_list(lua_State *lua) {
    return lua_istable(lua, 1) && *heap_table_marks(lua_topointer(lua, 1));
}

static int next(lua_State *lua) {
    if (!needs_list(lua)) return lua_tocfunction(lua, STOCK_NEXT)(lua);
    lua_settop(lua, 2);
    int list = push_list(lua);
    bool begins = lua_isnil(lua, 2);
    lua_Integer count = get_field(lua, list, LIST_COUNT);
    lua_Integer place = begins ? get_field(lua, list, LIST_FIRST) : find_place(lua, list, count);
    place = push_entry_after(lua, 1, list, place, count);
    set_field(lua, list, LIST_CURSOR, place);
    if (begins) set_field(lua, list, LIST_FIRST, place ? place - 1 : count);
    return place ? 2 : 1;
}

/* Its upvalues are the table, its list, the list's length and the last place. */
static int iterate(lua_State *lua) {
    lua_Integer count = lua_tointeger(lua, lua_upvalueindex(3)),
                place = lua_tointeger(lua, lua_upvalueindex(4));
    place = push_entry_after(lua, lua_upvalueindex(1), lua_upvalueindex(2),
                             lua_isnoneornil(lua, 2) ? 0 : place, count);
    lua_pushinteger(lua, place ? place : count);
    lua_replace(lua, lua_upvalueindex(4));
    return place ? 2 : 1;
}

static int pairs(lua_State *lua) {
    bool is_ours = needs_list(lua) && luaL_getmetafield(lua, 1, "__pairs") == LUA_TNIL;
    if (!is_ours) return lua_tocfunction(lua, STOCK_PAIRS)(lua);
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, get_field(lua, push_list(lua), LIST_COUNT));
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, iterate, 4);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static void push_weak_metatable(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
}

static void open_order(lua_State *lua) {
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    push_weak_metatable(lua, "k");
    lua_setmetatable(lua, -2);
    push_weak_metatable(lua, "v");
    lua_getglobal(lua, "next");
    lua_getglobal(lua, "pairs");
    luaL_setfuncs(lua, (const luaL_Reg[]){{"next", next}, {"pairs", pairs}, {0}}, 4);
}

const Module key_order_module = {.open = open_order};
