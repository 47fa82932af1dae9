/* Where the interpreter serves the profiler and hot reload, and takes its short ways into the API. core.c
 * includes this just before lvm.c. */
#pragma once

#include "vm/internals.h"

#include "vm/field_access.h"
#include "vm/iterators.h"
#include "vm/native_calls.h"
#include "vm/notes.h"
#include "vm/sampling.h"
#include "vm/table.h"
#include "vm/trace.h"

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

static inline Table *traced_table(lua_State *lua, const Proto *proto, const Instruction *next, Table *table) {
    if (l_unlikely(gate_is_open(proto, next - 2))) trace_constructor(lua, next, table);
    return table;
}

/* A name that a table lacks is mostly nil, or a method of its class. False for anything less plain. */
__attribute__((noinline)) static bool read_inherited(lua_State *lua, const Table *table, TString *name,
                                                     StkId result) {
    enum { USUAL_DEPTH = 4 };
    for (int depth = 0; depth < USUAL_DEPTH; depth++) {
        if (!table->metatable) {
            setnilvalue(s2v(result));
            return true;
        }
        const TValue *index = table_get_short_string(table->metatable, G(lua)->tmname[TM_INDEX]);
        if (!ttistable(index)) return false;
        const TValue *value = table_get_short_string(table = hvalue(index), name);
        if (isempty(value)) continue;
        setobj2s(lua, result, value);
        return true;
    }
    return false;
}

IN_INTERPRETER void finish_get(lua_State *lua, const TValue *owner, TValue *key, StkId result,
                               const TValue *slot) {
    bool is_done = !slot ? read_field(lua, owner, key, result)
                         : ttisshrstring(key) && read_inherited(lua, hvalue(owner), tsvalue(key), result);
    if (!is_done) luaV_finishget(lua, owner, key, result, slot);
}

IN_INTERPRETER void finish_set(lua_State *lua, const TValue *owner, TValue *key, TValue *value,
                               const TValue *slot) {
    bool is_done = !slot ? write_field(lua, owner, key, value)
                         : slot == &table_absent && !hvalue(owner)->metatable && ttisshrstring(key) &&
                               !ttisnil(value) && table_add_field(lua, hvalue(owner), tsvalue(key), value);
    if (!is_done) luaV_finishset(lua, owner, key, value, slot);
}

/* These operands mostly index slots of 16 bytes. gcc shifts such an index down and then up again, unless it
 * knows that it comes of an exact division, as a difference of pointers does. */
static char operand_slots[MAXARG_A + 1][16];
#define SLOT_OPERAND(i, position) \
    ((char(*)[16])((char *)operand_slots + ((i) >> ((position)-4) & MAXARG_A << 4)) - operand_slots)
#undef GETARG_A
#undef GETARG_B
#define GETARG_A(i) SLOT_OPERAND(i, POS_A)
#define GETARG_B(i) SLOT_OPERAND(i, POS_B)

/* Calls and the short forms of return test the mask, and reach the functions below only if it is set. Those
 * test the real mask again before they call a hook. */
#define hookmask hookmask | (int)sampling_due()

#define luaG_tracecall(lua) poll_and_trace_call(lua)
#define luaD_poscall(lua, call, results) (sampling_poll(lua, false), luaD_poscall(lua, call, results))
#define luaD_precall(lua, function, results) \
    (call_native(lua, function, results) ? NULL : count_if_lua(luaD_precall(lua, function, results)))
#define luaD_call(lua, iterator, results) \
    (step_iterator(lua, iterator, results) ? (void)0 : luaD_call(lua, iterator, results))

/* These are expanded in luaV_execute, where `i` is the instruction, `pc` follows it, and `cl` is the closure.
 */
#define IF_TRACED(report) (l_unlikely(gate_is_open(cl->p, pc - 1)) ? (report) : (void)0)
#define luaH_new(lua) \
    traced_table(lua, cl->p, pc, table_create(lua, TESTARG_k(i) ? 0 : (Site)GETARG_Ax(pc[-1]), pc))
#define luaD_pretailcall(lua, call, callee, ...)                                  \
    (sampling_poll(lua, false), IF_TRACED(trace_tail_call(lua, pc, s2v(callee))), \
     count_if_tail_call(call, luaD_pretailcall(lua, call, callee, __VA_ARGS__)))
#define KEEP_SCOPE(lua, returns) ((returns) && notes_of(cl->p)->keeps_scope ? keep_scope(lua) : (void)0)
#define luaF_closeupval(lua, level) (KEEP_SCOPE(lua, true), luaF_closeupval(lua, level))
#define luaF_close(lua, level, status, yields) \
    (KEEP_SCOPE(lua, (status) == CLOSEKTOP), luaF_close(lua, level, status, yields))

/* Each store ends in one of these three; luaC_barrier is that to an upvalue. lvm.c also defines
 * luaV_finishset, which is told from a call of it by the first word of its parameters. */
#undef luaC_barrier
#define luaC_barrier(lua, variable, value) \
    (IF_TRACED(trace_store(lua, pc)),      \
     iscollectable(value) ? luaC_objbarrier(lua, variable, gcvalue(value)) : (void)0)
#undef luaV_finishfastset
#define luaV_finishfastset(lua, table, slot, value)   \
    {                                                 \
        setobj2t(lua, (TValue *)(slot), value);       \
        luaC_barrierback(lua, gcvalue(table), value); \
        IF_TRACED(trace_store(lua, pc));              \
    }
#define luaV_finishset(first, ...) FINISH_SET_##first, __VA_ARGS__)
#define FINISH_SET_lua_State (luaV_finishset)(lua_State
#define FINISH_SET_L IF_TRACED(trace_store(L, pc)), finish_set(L

#define luaV_finishget(first, ...) FINISH_GET_##first, __VA_ARGS__)
#define FINISH_GET_lua_State (luaV_finishget)(lua_State
#define FINISH_GET_L finish_get(L
