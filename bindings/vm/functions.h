/* Sites, and Lua's values as the natives of hot reload use them. */
#pragma once

#include "vm/notes.h"

/* As vm_site. */
Site site_of(lua_State *lua, const GCObject *object);

bool is_handle(lua_State *lua, const GCObject *object);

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
