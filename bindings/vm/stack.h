/* A C function's stack, as the natives of hot reload use it. */
#pragma once

#include "vm/internals.h"

#include <lauxlib.h>

/* The value at a valid index of the running C function's stack. */
static inline TValue *value_at(lua_State *lua, int index) {
    return s2v(index > 0 ? lua->ci->func.p + index : lua->top.p + index);
}

/* There must be room on the stack. */
static inline void push_value(lua_State *lua, const TValue *value) {
    setobj2s(lua, lua->top.p, value);
    lua->top.p++;
}

static inline Table *push_list(lua_State *lua) {
    lua_newtable(lua);
    return hvalue(value_at(lua, -1));
}

static inline LClosure *check_closure(lua_State *lua, int index) {
    luaL_argexpected(lua, index <= lua_gettop(lua) && ttisLclosure(value_at(lua, index)), index,
                     "Lua function");
    return clLvalue(value_at(lua, index));
}
