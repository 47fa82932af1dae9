/* Where the interpreter serves the profiler and hot reload. core.c includes this just before lvm.c. */
#pragma once

#include "vm/internals.h"

#include "vm/notes.h"
#include "vm/sampling.h"
#include "vm/table.h"

static inline int poll_and_trace_call(lua_State *lua) {
    sampling_poll(lua, lua->ci->u.l.savedpc == ci_func(lua->ci)->p->code);
    return luaG_tracecall(lua);
}

static inline CallInfo *count_if_lua(CallInfo *frame) {
    if (frame) count_call(frame);
    return frame;
}

static inline int count_if_tail_call(CallInfo *frame, int results) {
    if (results < 0) count_call(frame);
    return results;
}

/* Calls and the short forms of return test the mask, and reach the functions below only if it is set. Those
 * test the real mask again before they call a hook. */
#define hookmask hookmask | (int)sampling_due()

#define luaG_tracecall(lua) poll_and_trace_call(lua)
#define luaD_poscall(lua, call, results) (sampling_poll(lua, false), luaD_poscall(lua, call, results))
#define luaD_precall(lua, function, results) count_if_lua(luaD_precall(lua, function, results))
#define luaD_pretailcall(lua, call, ...) \
    (sampling_poll(lua, false), count_if_tail_call(call, luaD_pretailcall(lua, call, __VA_ARGS__)))

/* These are expanded in luaV_execute, where `i` is the instruction, `pc` follows it, and `cl` is the closure.
 */
#define luaH_new(lua) table_create(lua, TESTARG_k(i) ? 0 : (Site)GETARG_Ax(pc[-1]))
#define KEEP_SCOPE(lua, returns) ((returns) && notes_of(cl->p)->keeps_scope ? keep_scope(lua) : (void)0)
#define luaF_closeupval(lua, level) (KEEP_SCOPE(lua, true), luaF_closeupval(lua, level))
#define luaF_close(lua, level, status, yields) \
    (KEEP_SCOPE(lua, (status) == CLOSEKTOP), luaF_close(lua, level, status, yields))
