#include "vm/functions.h"

#include "vm/allocator.h"
#include "vm/natives.h"
#include "vm/table.h"

#include <lopcodes.h>

static size_t userdata_size(const GCObject *object) {
    const Udata *userdata = (const Udata *)object;
    return sizeudata(userdata->nuvalue, userdata->len);
}

bool is_handle(lua_State *lua, const GCObject *object) {
    return object->tt == LUA_VUSERDATA && allocator_is_handle(G(lua)->ud, object, userdata_size(object));
}

Site site_of(lua_State *lua, const GCObject *object) {
    if (object->tt == LUA_VTABLE) return table_site((const Table *)object);
    if (object->tt == LUA_VLCL) return notes_of(((const LClosure *)object)->p)->site;
    return is_handle(lua, object) ? *allocator_handle_site((void *)object, userdata_size(object)) : 0;
}

Site vm_site(lua_State *lua, int index) {
    return iscollectable(value_at(lua, index)) ? site_of(lua, gcvalue(value_at(lua, index))) : 0;
}

void vm_set_handle_site(lua_State *lua, int index, Site site) {
    GCObject *handle = gcvalue(value_at(lua, index));
    *allocator_handle_site(handle, userdata_size(handle)) = site;
}

/* Has each return close upvalues, as the compiler does for a function whose locals are captured. */
static int ask_for_scope(lua_State *lua) {
    if (!vm_site(lua, 1) || !lua_isfunction(lua, 1)) return 0;
    Proto *proto = check_closure(lua, 1)->p;
    for (Instruction *at = proto->code; at < proto->code + proto->sizecode; at++) {
        if (GET_OPCODE(*at) == OP_RETURN0 || GET_OPCODE(*at) == OP_RETURN1) SET_OPCODE(*at, OP_RETURN);
        if (GET_OPCODE(*at) == OP_RETURN || GET_OPCODE(*at) == OP_TAILCALL) SETARG_k(*at, 1);
    }
    notes_of(proto)->keeps_scope = true;
    return 0;
}

static int take_scopes(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_SCOPES);
    lua_newtable(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, REGISTRY_SCOPES);
    return 1;
}

typedef struct Numbering {
    lua_State *lua;
    uint32_t version;
    Table *sites; /* Or NULL, to count up from `first`. */
    lua_Integer first, count;
} Numbering;

static Site next_site(Numbering *numbering) {
    lua_Integer site = numbering->first + numbering->count++;
    if (numbering->sites) {
        const TValue *listed = luaH_getint(numbering->sites, numbering->count);
        site = ttisinteger(listed) ? ivalue(listed) : 0;
    }
    return site >> SITE_BITS ? 0 : (Site)site;
}

/* A constructor's site goes in the word after its instruction, which Lua reads only for a long list. */
/* NOLINTNEXTLINE(misc-no-recursion): Lua limits how deep functions nest. */
static void number_function(Numbering *numbering, Proto *proto) {
    notes_of(proto)->site = next_site(numbering);
    notes_of(proto)->version = numbering->version;
    for (Instruction *at = proto->code; at < proto->code + proto->sizecode; at++) {
        if (GET_OPCODE(*at) != OP_NEWTABLE) continue;
        Site site = next_site(numbering);
        if (!TESTARG_k(*at)) SETARG_Ax(at[1], site);
    }
    for (int i = 0; i < proto->sizep; i++) number_function(numbering, proto->p[i]);
}

static int number(lua_State *lua) {
    Numbering numbering = {lua, (uint32_t)luaL_checkinteger(lua, 2),
                           lua_istable(lua, 3) ? hvalue(value_at(lua, 3)) : NULL, lua_tointeger(lua, 3), 0};
    number_function(&numbering, check_closure(lua, 1)->p);
    lua_pushinteger(lua, numbering.count);
    return 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): likewise. */
static bool add_calls(lua_State *lua, const Proto *proto) {
    FunctionNotes *notes = notes_of(proto);
    bool any = notes->calls > 0;
    if (any) {
        lua_rawgeti(lua, 2, notes->site);
        lua_pushinteger(lua, lua_tointeger(lua, -1) + (lua_Integer)notes->calls);
        lua_rawseti(lua, 2, notes->site);
        lua_pop(lua, 1);
    }
    notes->calls = 0;
    for (int i = 0; i < proto->sizep; i++) any |= add_calls(lua, proto->p[i]);
    return any;
}

static int take_calls(lua_State *lua) {
    luaL_checktype(lua, 2, LUA_TTABLE);
    lua_pushboolean(lua, add_calls(lua, check_closure(lua, 1)->p));
    return 1;
}

static LClosure *push_closure(lua_State *lua, Proto *proto) {
    LClosure *closure = luaF_newLclosure(lua, proto->sizeupvalues);
    closure->p = proto;
    TValue value = value_of(obj2gco(closure));
    push_value(lua, &value);
    return closure;
}

static int instantiate(lua_State *lua) {
    luaF_initupvals(lua, push_closure(lua, check_closure(lua, 1)->p));
    return 1;
}

static int children(lua_State *lua) {
    const Proto *proto = check_closure(lua, 1)->p;
    lua_createtable(lua, proto->sizep, 0);
    for (int i = 0; i < proto->sizep; i++) {
        luaF_initupvals(lua, push_closure(lua, proto->p[i]));
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

/* An upvalue that the old closure lacks is the model's own until the caller joins it. */
static int rebind(lua_State *lua) {
    const LClosure *old = check_closure(lua, 1), *model = check_closure(lua, 2);
    luaL_checkstack(lua, model->nupvalues + 1, NULL);
    LClosure *closure = push_closure(lua, model->p);
    for (int i = 0; i < closure->nupvalues; i++) {
        int place = upvalue_named(old->p, model->p->upvalues[i].name);
        closure->upvals[i] = place < 0 ? model->upvals[i] : old->upvals[place];
        if (place < 0) lua_pushinteger(lua, i + 1);
    }
    return lua_gettop(lua) - 2;
}

static int count_upvalues(lua_State *lua) {
    lua_pushinteger(lua, check_closure(lua, 1)->nupvalues);
    return 1;
}

static int capture_of(lua_State *lua) {
    const Proto *proto = check_closure(lua, 1)->p;
    lua_Integer index = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, index >= 1 && index <= proto->sizeupvalues, 2, "no such upvalue");
    lua_pushboolean(lua, proto->upvalues[index - 1].instack);
    lua_pushinteger(lua, proto->upvalues[index - 1].idx + 1);
    return 2;
}

static int site(lua_State *lua) {
    lua_settop(lua, 1);
    Site found = vm_site(lua, 1);
    lua_pushinteger(lua, found);
    return found != 0;
}

static int set_site(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    table_set_site(hvalue(value_at(lua, 1)), (Site)luaL_checkinteger(lua, 2));
    return 0;
}

static int test_scope(lua_State *lua) {
    lua_settop(lua, 1);
    lua_pushboolean(lua, ttisLclosure(value_at(lua, 1)) && is_scope(clLvalue(value_at(lua, 1))));
    return 1;
}

/* Whether a call that is part of the way through one could go on in the other: they may differ only in the
 * operands that hold constants. */
static bool have_same_steps(const Proto *a, const Proto *b) {
    if (a->sizecode != b->sizecode || a->maxstacksize != b->maxstacksize || a->numparams != b->numparams ||
        a->is_vararg != b->is_vararg)
        return false;
    for (int i = 0; i < a->sizecode; i++) {
        OpCode code = GET_OPCODE(a->code[i]);
        bool has_constant = (code >= OP_LOADI && code <= OP_LOADK) ||
                            (code >= OP_GETTABUP && code <= OP_SHLI) || code == OP_MMBINI ||
                            code == OP_MMBINK || (code >= OP_EQK && code <= OP_GEI);
        bool is_alike =
            code == GET_OPCODE(b->code[i]) &&
            (code == OP_EXTRAARG || (has_constant && GETARG_A(a->code[i]) == GETARG_A(b->code[i])));
        if (a->code[i] != b->code[i] && !is_alike) return false;
    }
    return true;
}

static int switch_frame(lua_State *lua) {
    lua_State *thread = lua_tothread(lua, 1);
    LClosure *closure = check_closure(lua, 3);
    lua_Debug level;
    luaL_argcheck(lua, thread && lua_status(thread) == LUA_YIELD, 1, "not suspended");
    bool found = lua_getstack(thread, (int)luaL_checkinteger(lua, 2), &level) && isLua(level.i_ci);
    if (!found || !have_same_steps(ci_func(level.i_ci)->p, closure->p)) return 0;
    CallInfo *frame = level.i_ci;
    frame->u.l.savedpc = closure->p->code + (frame->u.l.savedpc - ci_func(frame)->p->code);
    setclLvalue2s(thread, frame->func.p, closure);
    lua_pushboolean(lua, true);
    return 1;
}

const luaL_Reg function_natives[] = {{"ask_for_scope", ask_for_scope},
                                     {"take_scopes", take_scopes},
                                     {"number", number},
                                     {"take_calls", take_calls},
                                     {"instantiate", instantiate},
                                     {"children", children},
                                     {"rebind", rebind},
                                     {"count_upvalues", count_upvalues},
                                     {"capture_of", capture_of},
                                     {"site", site},
                                     {"set_site", set_site},
                                     {"is_scope", test_scope},
                                     {"switch_frame", switch_frame},
                                     {0}};
