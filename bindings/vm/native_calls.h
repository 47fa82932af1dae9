/* How the interpreter calls a C function that has no upvalues, as every method and function of the API is.
 * It makes the frame that Lua would, so errors, tracebacks and yields see no difference, but in line and
 * without the cases that seldom arise. */
#pragma once

#include "vm/internals.h"

/* False if Lua must make the call: it is of another kind, the stack must grow, or a hook is set. */
__attribute__((always_inline)) static inline bool call_native(lua_State *lua, StkId function, int wanted) {
    CallInfo *frame = lua->ci->next;
    if (!ttislcf(s2v(function)) || l_unlikely(!frame || lua->hookmask) ||
        l_unlikely(lua->stack_last.p - lua->top.p <= LUA_MINSTACK))
        return false;
    frame->func.p = function;
    frame->top.p = lua->top.p + LUA_MINSTACK;
    frame->nresults = (short)wanted;
    frame->callstatus = CIST_C;
    lua->ci = frame;
    int given = fvalue(s2v(function))(lua);
    frame = lua->ci;
    bool takes_one = given == 1 && (frame->nresults == 1 || frame->nresults == LUA_MULTRET);
    if (l_unlikely(lua->hookmask) || (frame->nresults != 0 && !takes_one)) {
        luaD_poscall(lua, frame, given);
        return true;
    }
    if (takes_one) setobjs2s(lua, frame->func.p, lua->top.p - 1);
    lua->top.p = frame->func.p + takes_one;
    lua->ci = frame->previous;
    return true;
}
