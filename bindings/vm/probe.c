/* Calls a game's code on the condition that it changes nothing. A hook stops it, with an error, before it
 * writes to anything older than the call or calls a C function that is not known to be harmless. */
#include "vm/stack.h"

#include "vm/natives.h"

#include <lopcodes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { INSTRUCTION_LIMIT = 20000 };
enum { HARMLESS = 1, MATH, RANDOM_NAME }; /* The upvalues of `call`. */

typedef struct Probe {
    Table *harmless, *draws;
    Table *reads;           /* Or NULL. */
    const GCObject *marker; /* All that comes before it in the collector's list is newer. */
    ptrdiff_t base;
    int instructions, drawn, read_count;
} Probe;

/* Only during a call, which nothing can interrupt. */
static Probe *probe;

static _Noreturn void refuse(lua_State *lua) {
    lua_pushboolean(lua, false);
    lua_error(lua);
    abort();
}

static bool is_new(lua_State *lua, const TValue *value) {
    for (const GCObject *object = G(lua)->allgc; iscollectable(value) && object && object != probe->marker;
         object = object->next)
        if (object == gcvalue(value)) return true;
    return false;
}

/* One whose __newindex is no function passes stores on to something else, unseen. */
static bool is_new_table(lua_State *lua, const TValue *value) {
    if (!ttistable(value) || !is_new(lua, value)) return false;
    const TValue *passes_to = fasttm(lua, hvalue(value)->metatable, TM_NEWINDEX);
    return !passes_to || ttisfunction(passes_to);
}

/* As a metatable, it would have the collector run the game's code for something that play never made. */
static bool has_finalizer(lua_State *lua, const TValue *value) {
    return ttistable(value) && !isempty(luaH_getstr(hvalue(value), G(lua)->tmname[TM_GC]));
}

static bool is_harmless_instruction(lua_State *lua) {
    Instruction next = lua->ci->u.l.savedpc[-1];
    switch (GET_OPCODE(next)) {
    case OP_SETTABUP: return is_new_table(lua, ci_func(lua->ci)->upvals[GETARG_A(next)]->v.p);
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD: return is_new_table(lua, s2v(lua->ci->func.p + 1 + GETARG_A(next)));
    case OP_SETUPVAL: {
        const UpVal *variable = ci_func(lua->ci)->upvals[GETARG_B(next)];
        return upisopen(variable) && uplevel(variable) > restorestack(lua, probe->base) &&
               uplevel(variable) < lua->ci->func.p;
    }
    default: return true;
    }
}

/* Stands for math.random. See the module's types. */
static int draw(lua_State *lua) {
    bool is_integer = lua_gettop(lua) > 0;
    lua_Integer low = lua_gettop(lua) > 1 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = is_integer ? luaL_checkinteger(lua, -1) : 0;
    if (!probe) refuse(lua);
    TValue draws = value_of(obj2gco(probe->draws));
    push_value(lua, &draws);
    if (lua_rawgeti(lua, -1, ++probe->drawn) != LUA_TNIL) return 1;
    lua_pushinteger(lua, high);
    lua_rawseti(lua, -3, -probe->drawn);
    is_integer ? lua_pushinteger(lua, low) : lua_pushnumber(lua, 0.5);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -4, probe->drawn);
    return 1;
}

static bool is_harmless_call(lua_State *lua) {
    const TValue *callee = s2v(lua->ci->func.p);
    TValue key;
    setfvalue(&key, ttislcf(callee) ? fvalue(callee) : clCvalue(callee)->f);
    const TValue *verdict = luaH_get(probe->harmless, &key);
    if (!ttisstring(verdict)) return fvalue(&key) == draw || !l_isfalse(verdict);
    if (strcmp(getstr(tsvalue(verdict)), "fresh") == 0) return is_new(lua, callee);
    StkId first = lua->ci->func.p + 1;
    return lua->top.p > first && is_new_table(lua, s2v(first)) &&
           !(lua->top.p > first + 1 && has_finalizer(lua, s2v(first + 1)));
}

static void note_read(lua_State *lua, const TValue *target, const TValue *key) {
    if (!ttistable(target) && !ttisfulluserdata(target) && !ttislightuserdata(target)) return;
    TValue pair[] = {*target, ttisnil(key) ? *target : *key};
    for (int i = 0; i < 2; i++) {
        luaH_setint(lua, probe->reads, ++probe->read_count, &pair[i]);
        luaC_barrierback(lua, obj2gco(probe->reads), &pair[i]);
    }
}

static void note_instruction(lua_State *lua) {
    const LClosure *closure = ci_func(lua->ci);
    Instruction next = lua->ci->u.l.savedpc[-1];
    StkId base = lua->ci->func.p + 1;
    int b = GETARG_B(next), c = GETARG_C(next);
    TValue made;
    switch (GET_OPCODE(next)) {
    case OP_GETTABUP: note_read(lua, closure->upvals[b]->v.p, closure->p->k + c); break;
    case OP_GETTABLE: note_read(lua, s2v(base + b), s2v(base + c)); break;
    case OP_GETFIELD: note_read(lua, s2v(base + b), closure->p->k + c); break;
    case OP_LEN: note_read(lua, s2v(base + b), s2v(base + b)); break;
    case OP_GETI:
        setivalue(&made, c);
        note_read(lua, s2v(base + b), &made);
        break;
    case OP_GETUPVAL:
        setpvalue(&made, closure->upvals[b]);
        note_read(lua, &made, &made);
        break;
    default: break;
    }
}

/* A C function may read all of a table that it is given first. */
static void note_call(lua_State *lua) {
    StkId first = lua->ci->func.p + 1;
    if (lua->top.p > first && ttistable(s2v(first))) note_read(lua, s2v(first), s2v(first));
}

/* The function that was given is trusted to write nothing itself, and so runs at full speed unless its reads
 * are wanted. */
static void watch(lua_State *lua, lua_Debug *event) {
    bool is_call = event->event != LUA_HOOKCOUNT;
    if (++probe->instructions > INSTRUCTION_LIMIT) refuse(lua);
    if (is_call && isLua(lua->ci)) {
        if (probe->instructions > 1 || probe->reads) lua_sethook(lua, watch, LUA_MASKCALL | LUA_MASKCOUNT, 1);
    } else if (!(is_call ? is_harmless_call(lua) : is_harmless_instruction(lua))) {
        refuse(lua);
    } else if (probe->reads) {
        is_call ? note_call(lua) : note_instruction(lua);
    }
}

static void exchange_random(lua_State *lua, TValue *function) {
    const CClosure *self = clCvalue(s2v(lua->ci->func.p));
    Table *math = hvalue(&self->upvalue[MATH - 1]);
    TValue *slot = (TValue *)luaH_getstr(math, tsvalue(&self->upvalue[RANDOM_NAME - 1])), held = *slot;
    if (isempty(slot)) return;
    setobj(lua, slot, function);
    setobj(lua, function, &held);
    luaC_barrierback(lua, obj2gco(math), slot);
}

static int call(lua_State *lua) {
    enum { DRAWS = 1, READS, MARKER, RANDOM, FUNCTION };
    luaL_checktype(lua, DRAWS, LUA_TTABLE);
    check_closure(lua, READS + 1);
    lua_newtable(lua);
    lua_pushcfunction(lua, draw);
    lua_rotate(lua, MARKER, 2);
    Probe state = {.harmless = hvalue(&clCvalue(s2v(lua->ci->func.p))->upvalue[HARMLESS - 1]),
                   .draws = hvalue(value_at(lua, DRAWS)),
                   .reads = lua_istable(lua, READS) ? hvalue(value_at(lua, READS)) : NULL,
                   .marker = gcvalue(value_at(lua, MARKER)),
                   .base = savestack(lua, lua->ci->func.p)};
    lua_Hook hook = lua_gethook(lua);
    int mask = lua_gethookmask(lua), count = lua_gethookcount(lua);
    probe = &state;
    exchange_random(lua, value_at(lua, RANDOM));
    lua_sethook(lua, watch, LUA_MASKCALL, 0);
    int status = lua_pcall(lua, lua_gettop(lua) - FUNCTION, 1, 0);
    lua_sethook(lua, hook, mask, count);
    exchange_random(lua, value_at(lua, RANDOM));
    probe = NULL;
    lua_pushboolean(lua, status == LUA_OK);
    lua_insert(lua, -2);
    return 2;
}

static int open_probe(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_settop(lua, 2);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        luaL_argcheck(lua, lua_iscfunction(lua, -2), 1, "not a C function");
        lua_pushcfunction(lua, lua_tocfunction(lua, -2));
        lua_insert(lua, -2);
        lua_rawset(lua, 3);
    }
    lua_insert(lua, 2);
    lua_pushliteral(lua, "random");
    lua_pushcclosure(lua, call, RANDOM_NAME);
    return 1;
}

const luaL_Reg probe_natives[] = {{"open", open_probe}, {0}};
