/* Where the interpreter takes samples. core.c includes this just before lvm.c. */
#pragma once

#include "vm/internals.h"

#include "vm/sampling.h"

static inline int poll_and_trace_call(lua_State *lua) {
    sampling_poll(lua, lua->ci->u.l.savedpc == ci_func(lua->ci)->p->code);
    return luaG_tracecall(lua);
}

/* Calls and the short forms of return test the mask, and reach the functions below only if it is set. Those
 * test the real mask again before they call a hook. */
#define hookmask hookmask | (int)sampling_due()

#define luaG_tracecall(lua) poll_and_trace_call(lua)
#define luaD_poscall(lua, call, results) (sampling_poll(lua, false), luaD_poscall(lua, call, results))
#define luaD_pretailcall(lua, call, function, arguments, delta) \
    (sampling_poll(lua, false), luaD_pretailcall(lua, call, function, arguments, delta))
