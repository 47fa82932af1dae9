#include "vm/trace.h"

#include "vm/lists.h"
#include "vm/natives.h"
#include "vm/stack.h"
#include "vm/table.h"
#include "vm/writes.h"

#include <lopcodes.h>

enum { FIELD_LIMIT = 32, PURGE_FROM = 256 };

/* Set in a table whose constructor has been reported. Lua keeps that bit for its own test suite. */
enum { RECORDED_BIT = TESTBIT };

static int count_locals(const Proto *proto, int pc) {
    int count = 0;
    for (int i = 0; i < proto->sizelocvars && proto->locvars[i].startpc <= pc; i++)
        count += pc < proto->locvars[i].endpc;
    return count;
}

static Position position_of(const Proto *proto, int pc) {
    return (Position){notes_of(proto)->version, notes_of(proto)->site, (uint32_t)pc};
}

static bool is_games_call(const CallInfo *frame) {
    return isLua(frame) && notes_of(ci_func(frame)->p)->gates &&
           GET_OPCODE(frame->u.l.savedpc[-1]) == OP_CALL;
}

static const Write *callers_lost_by(const Trace *trace, const CallInfo *frame) {
    for (uint32_t age = 1; age <= TAIL_CALLS; age++) {
        const TailCall *call = &trace->tail_calls[(trace->tail_call_count - age) % TAIL_CALLS];
        if (call->frame == frame && call->callee == notes_of(ci_func(frame)->p)->site) return call->callers;
    }
    return NULL;
}

/* A write with the calls that are under way, and room for `extra` values more. */
static Write *capture(lua_State *lua, Trace *trace, int pc, int extra) {
    const CallInfo *frames[DEPTH], *frame = lua->ci;
    int pcs[DEPTH], ends[DEPTH], depth = 0, count = 0;
    for (;;) {
        count += 1 + count_locals(ci_func(frame)->p, pc);
        frames[depth] = frame, pcs[depth] = pc, ends[depth++] = count;
        if (depth == DEPTH || frame->callstatus & CIST_TAIL || !is_games_call(frame->previous)) break;
        frame = frame->previous;
        pc = pcRel(frame->u.l.savedpc, ci_func(frame)->p);
    }
    const Write *lost = depth < DEPTH && frame->callstatus & CIST_TAIL ? callers_lost_by(trace, frame) : NULL;
    int more = !lost ? 0 : lost->depth < DEPTH - depth ? lost->depth : DEPTH - depth;
    int lost_count = more ? lost->ends[more - 1] : 0;
    Write *write = write_allocate(G(lua), trace, count + lost_count + extra);
    if (!write) return NULL;
    for (int level = 0; level < depth; level++) {
        write->calls[level] = position_of(ci_func(frames[level])->p, pcs[level]);
        write->ends[level] = (uint16_t)ends[level];
        for (StkId slot = frames[level]->func.p; write->count < ends[level]; slot++)
            write->values[write->count++] = *s2v(slot);
    }
    for (int level = 0; level < more; level++) {
        write->calls[depth + level] = lost->calls[level];
        write->ends[depth + level] = (uint16_t)(count + lost->ends[level]);
    }
    for (int i = 0; i < lost_count; i++) write->values[write->count++] = lost->values[i];
    write->depth = (uint8_t)(depth + more);
    return write;
}

/* NULL while the trace is paused. The gates go on closing then, so that a unit's loops are not slowed. */
static Trace *pass(lua_State *lua, const Proto *proto, int pc, const GCObject *target, const TValue *key) {
    Trace *trace = trace_of(G(lua));
    Position position = position_of(proto, pc);
    Write *earlier = target && !trace->is_paused ? write_find(trace, target, key, &position) : NULL;
    bool floods = gate_pass(&trace->busy, proto, pc, earlier && earlier->step + 1 == trace->step);
    if (floods && !trace->is_paused) meter_of(proto, pc)->has_flooded = true;
    write_forget(G(lua), trace, earlier);
    return trace->is_paused ? NULL : trace;
}

static void record(lua_State *lua, int pc, GCObject *target, const TValue *key, const TValue *value) {
    const LClosure *closure = ci_func(lua->ci);
    Trace *trace = pass(lua, closure->p, pc, target, key);
    Write *write = trace ? capture(lua, trace, pc, closure->nupvalues) : NULL;
    if (trace && !write) meter_of(closure->p, pc)->has_flooded = true;
    if (!write) return;
    for (int i = 0; i < closure->nupvalues; i++) write->values[write->count++] = *closure->upvals[i]->v.p;
    write->target = target, write->key = *key, write->value = *value;
    write_insert(trace, write);
}

/* Whether a store sets a field of a constructor, which is recorded as a whole. */
static bool is_constructing(const Proto *proto, int pc) {
    int table = GETARG_A(proto->code[pc]);
    if (table < count_locals(proto, pc)) return false;
    while (--pc >= 0)
        if (testAMode(GET_OPCODE(proto->code[pc])) && GETARG_A(proto->code[pc]) == table) break;
    return pc >= 0 && GET_OPCODE(proto->code[pc]) == OP_NEWTABLE;
}

static const TValue nothing = {{NULL}, LUA_VNIL};

void trace_store(lua_State *lua, const Instruction *next) {
    const LClosure *closure = ci_func(lua->ci);
    const Proto *proto = closure->p;
    Instruction store = next[-1];
    StkId base = lua->ci->func.p + 1;
    int pc = pcRel(next, proto), a = GETARG_A(store), b = GETARG_B(store), c = GETARG_C(store);
    OpCode code = GET_OPCODE(store);
    if (code == OP_SETUPVAL) {
        record(lua, pc, obj2gco(closure->upvals[b]), &nothing, s2v(base + a));
        return;
    }
    if (code != OP_SETTABUP && !meter_of(proto, pc)->level && is_constructing(proto, pc)) {
        gate_ignore(proto, pc);
        return;
    }
    const TValue *target = code == OP_SETTABUP ? closure->upvals[a]->v.p : s2v(base + a);
    TValue key;
    setivalue(&key, b);
    if (code != OP_SETI) key = code == OP_SETTABLE ? *s2v(base + b) : proto->k[b];
    if (ttistable(target) || ttisfulluserdata(target))
        record(lua, pc, gcvalue(target), &key, TESTARG_k(store) ? proto->k + c : s2v(base + c));
}

void trace_constructor(lua_State *lua, const Instruction *next, Table *table) {
    const Proto *proto = ci_func(lua->ci)->p;
    l_setbit(table->marked, RECORDED_BIT);
    record(lua, pcRel(next, proto) - 1, obj2gco(table), &nothing, &nothing); /* It has two words. */
}

void vm_trace_list(lua_State *lua) {
    const CallInfo *caller = lua->ci->previous;
    if (!isLua(caller) || !gate_is_open(ci_func(caller)->p, caller->u.l.savedpc - 1)) return;
    if (!lua_istable(lua, 1)) return;
    const Proto *proto = ci_func(caller)->p;
    const TValue *list = value_at(lua, 1);
    int pc = pcRel(caller->u.l.savedpc, proto);
    Trace *trace = pass(lua, proto, pc, gcvalue(list), list);
    Write *write = trace ? write_allocate(G(lua), trace, 1) : NULL;
    if (!write) return;
    write->calls[0] = position_of(proto, pc);
    write->values[write->count++] = *s2v(caller->func.p);
    write->target = gcvalue(list), write->key = *list;
    write_insert(trace, write);
}

void trace_tail_call(lua_State *lua, const Instruction *next, const TValue *callee) {
    int pc = pcRel(next, ci_func(lua->ci)->p);
    Trace *trace = pass(lua, ci_func(lua->ci)->p, pc, NULL, NULL);
    if (!trace || !ttisLclosure(callee)) return;
    Write *callers = capture(lua, trace, pc, 0);
    TailCall *call = &trace->tail_calls[trace->tail_call_count++ % TAIL_CALLS];
    write_release(G(lua), trace, call->callers);
    *call = (TailCall){lua->ci, notes_of(clLvalue(callee)->p)->site, callers};
}

/* Of an instruction that runs all the time, a few writes say as much as thousands. */
static void forget_floods(global_State *global, Trace *trace) {
    int seen = 0;
    for (Write *write = trace->last, *earlier = NULL; write; write = earlier) {
        const TValue *closure = write->values;
        const Proto *proto = ttisLclosure(closure) ? clLvalue(closure)->p : NULL;
        earlier = write->earlier;
        if (!proto || notes_of(proto)->version != write->calls[0].version || ttisnil(&write->key)) continue;
        const Meter *meter = meter_of(proto, (int)write->calls[0].pc);
        if (meter->is_busy && meter->has_flooded && ++seen > PURGE_FROM) write_forget(global, trace, write);
    }
}

void vm_trace_step(lua_State *lua) {
    Trace *trace = trace_of(G(lua));
    if (trace && ++trace->step % GATE_PERIOD == 0 && gates_rest(&trace->busy)) forget_floods(G(lua), trace);
}

void vm_trace_construction(lua_State *lua, int handle, int source) {
    Table *table = ttistable(value_at(lua, source)) ? hvalue(value_at(lua, source)) : NULL;
    if (!table || !testbit(table->marked, RECORDED_BIT)) return;
    Trace *trace = trace_of(G(lua));
    Write *original = write_find(trace, obj2gco(table), &nothing, NULL);
    if (!original) return;
    int fields = 0;
    FOR_EACH_NODE(node, table) fields += fields < FIELD_LIMIT;
    Write *write = write_duplicate(G(lua), trace, original, 2 * fields);
    if (!write) return;
    write_forget(G(lua), trace, original);
    write->target = gcvalue(value_at(lua, handle));
    write_insert(trace, write);
    FOR_EACH_NODE(node, table) {
        if (write->count == write->room) break;
        TValue key = {keyval(node), keytt(node)};
        write->values[write->count++] = key;
        write->values[write->count++] = *gval(node);
        Write *assignment = write_find(trace, obj2gco(table), &key, NULL);
        if (!assignment) continue;
        write_take_out(trace, assignment);
        assignment->target = write->target;
        write_insert(trace, assignment);
    }
}

void vm_trace_hand_over(lua_State *lua, int target, int source) {
    Table *table = hvalue(value_at(lua, source));
    Trace *trace = testbit(table->marked, RECORDED_BIT) ? trace_of(G(lua)) : NULL;
    Write *original = trace ? write_find(trace, obj2gco(table), &nothing, NULL) : NULL;
    if (!original) return;
    FOR_EACH_NODE(node, table) {
        Write *write = write_duplicate(G(lua), trace, original, 0);
        if (!write) break;
        write->target = gcvalue(value_at(lua, target));
        write->key = (TValue){keyval(node), keytt(node)}, write->value = *gval(node);
        write_forget(G(lua), trace, write_find(trace, write->target, &write->key, write->calls));
        write_insert(trace, write);
    }
    write_forget(G(lua), trace, original);
}

/* The heap takes it along when the game ends. */
static Trace *open_trace(lua_State *lua) {
    Trace *trace = trace_of(G(lua));
    if (trace) return trace;
    trace = G(lua)->frealloc(G(lua)->ud, NULL, 0, sizeof *trace);
    if (!trace) luaD_throw(lua, LUA_ERRMEM);
    lua_pushlightuserdata(lua, memset(trace, 0, sizeof *trace));
    lua_rawseti(lua, LUA_REGISTRYINDEX, REGISTRY_TRACE);
    return trace;
}

/* NOLINTNEXTLINE(misc-no-recursion): Lua limits how deep functions nest. */
static void watch_function(lua_State *lua, Proto *proto) {
    if (!notes_of(proto)->gates) gates_create(lua, proto);
    for (int i = 0; i < proto->sizep; i++) watch_function(lua, proto->p[i]);
}

static int watch(lua_State *lua) {
    open_trace(lua);
    watch_function(lua, check_closure(lua, 1)->p);
    return 0;
}

static int set_paused(lua_State *lua) {
    bool pauses = lua_toboolean(lua, 1);
    Trace *trace = open_trace(lua);
    lua_pushboolean(lua, trace->is_paused);
    if (trace->is_paused && !pauses) gates_reset(&trace->busy);
    trace->is_paused = pauses;
    return 1;
}

static void set_field(lua_State *lua, const char *name, const TValue *value) {
    push_value(lua, value);
    lua_setfield(lua, -2, name);
}

/* The collector may run at any allocation, so a write's values go on the stack before it is copied. */
static int take(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    Trace *trace = open_trace(lua);
    lua_newtable(lua);
    for (lua_Integer taken = 1; trace->first; taken++) {
        luaL_checkstack(lua, (DEPTH + 2) * 256 + LUA_MINSTACK, NULL);
        Write *write = trace->first;
        if (!write) break;
        int count = write->count;
        size_t size = write->depth * sizeof(Position);
        Position calls[DEPTH];
        memcpy(calls, write->calls, size);
        TValue target = value_of(write->target);
        if (write->target->tt == LUA_VUPVAL) setpvalue(&target, write->target);
        push_value(lua, &target), push_value(lua, &write->key), push_value(lua, &write->value);
        for (int i = 0; i < count; i++) push_value(lua, &write->values[i]);
        write_forget(G(lua), trace, write);
        lua_createtable(lua, count, 6);
        Table *table = hvalue(value_at(lua, -1));
        for (int i = 0; i < count; i++) {
            table->array[i] = *value_at(lua, 6 + i);
            luaC_barrierback(lua, obj2gco(table), &table->array[i]);
        }
        set_field(lua, "target", value_at(lua, 3));
        set_field(lua, "key", value_at(lua, 4));
        set_field(lua, "value", value_at(lua, 5));
        lua_pushinteger(lua, count);
        lua_setfield(lua, -2, "count");
        lua_pushlstring(lua, (const char *)calls, size);
        lua_setfield(lua, -2, "calls");
        lua_pushvalue(lua, 1);
        lua_setmetatable(lua, -2);
        lua_rawseti(lua, 2, taken);
        lua_settop(lua, 2);
    }
    return 1;
}

static int has(lua_State *lua) {
    lua_settop(lua, 3);
    uint32_t site = (uint32_t)luaL_optinteger(lua, 3, 0);
    Trace *trace = trace_of(G(lua));
    const TValue *place = value_at(lua, 1);
    const GCObject *target = iscollectable(place) ? gcvalue(place) : NULL;
    if (ttislightuserdata(place)) target = pvalue(place);
    lua_pushboolean(lua, trace && write_exists(trace, target, value_at(lua, 2), site));
    return 1;
}

static int describe(lua_State *lua) {
    const Proto *proto = check_closure(lua, 1)->p;
    lua_Integer pc = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, pc >= 0 && pc < proto->sizecode, 2, "no such instruction");
    OpCode code = GET_OPCODE(proto->code[pc]);
    Meter meter = notes_of(proto)->gates ? *meter_of(proto, (int)pc) : (Meter){0};
    lua_newtable(lua);
    for (int place = 1; place <= count_locals(proto, (int)pc); place++) {
        lua_pushstring(lua, luaF_getlocalname(proto, place, (int)pc));
        lua_rawseti(lua, -2, place);
    }
    lua_pushinteger(lua, luaG_getfuncline(proto, (int)pc));
    lua_setfield(lua, -2, "line");
    lua_pushinteger(lua,
                    code == OP_NEWTABLE && !TESTARG_k(proto->code[pc]) ? GETARG_Ax(proto->code[pc + 1]) : 0);
    lua_setfield(lua, -2, "constructor");
    lua_pushboolean(lua, meter.has_flooded);
    lua_setfield(lua, -2, "has_flooded");
    lua_pushboolean(lua, meter.is_busy || (meter.is_sampled && !meter.has_flooded));
    lua_setfield(lua, -2, "is_busy");
    return 1;
}

const luaL_Reg trace_natives[] = {{"watch", watch}, {"set_paused", set_paused}, {"take", take},
                                  {"has", has},     {"describe", describe},     {0}};
