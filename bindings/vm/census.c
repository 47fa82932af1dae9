/* Passes over every object of a Lua state, in the order of the collector's lists. That is several times
 * faster than following references, and misses nothing; it also meets garbage that is not yet collected. */
#include "vm/allocator.h"
#include "vm/functions.h"
#include "vm/natives.h"
#include "vm/records.h"
#include "vm/table.h"

#include <assert.h>

/* An object that is dead but not yet swept may point to freed ones, so it is passed over. */
#define FOR_EACH_OBJECT(object, lua)                                                                  \
    for (int list = 0; list < 3; list++)                                                              \
        for (GCObject *object = (GCObject *[]){G(lua)->allgc, G(lua)->finobj, G(lua)->tobefnz}[list]; \
             object; (object) = (object)->next)                                                       \
            if (!isdead(G(lua), object))

static bool has_integer(Table *set, lua_Integer key) {
    return !isempty(luaH_getint(set, key));
}

static Table *check_table(lua_State *lua, int index) {
    luaL_checktype(lua, index, LUA_TTABLE);
    return hvalue(value_at(lua, index));
}

typedef struct Search {
    lua_State *lua;
    Table *versions, *closures, *threads;
} Search;

static void note_code(void *block, void *data) {
    const Search *search = data;
    GCObject *object = block;
    if (isdead(G(search->lua), object)) return;
    const Proto *proto = object->tt == LUA_VLCL ? gco2lcl(object)->p : NULL;
    if (proto && has_integer(search->versions, notes_of(proto)->version))
        list_append(search->lua, search->closures, value_of(object));
    if (object->tt == LUA_VTHREAD && gco2th(object)->stack.p && gco2th(object)->ci->previous)
        list_append(search->lua, search->threads, value_of(object));
}

/* The main thread's block also has the global state, and is too large for a pool. */
static void note_thread(void *block, void *data) {
    note_code((char *)block + LUA_EXTRASPACE, data);
}

static int closures(lua_State *lua) {
    Search search = {lua, check_table(lua, 1), NULL, NULL};
    search.closures = push_list(lua), search.threads = push_list(lua);
    const Allocator *allocator = G(lua)->ud;
    if (allocator->has_large_function) {
        FOR_EACH_OBJECT(object, lua) note_code(object, &search);
    } else {
        allocator_visit(allocator, LUA_TFUNCTION, note_code, &search);
        allocator_visit(allocator, LUA_TTHREAD, note_thread, &search);
        note_code(G(lua)->mainthread, &search);
    }
    return 2;
}

static void note_waiting_values(void *block, void *data) {
    const Search *search = data;
    lua_State *thread = (lua_State *)(void *)((char *)block + LUA_EXTRASPACE);
    if (isdead(G(search->lua), obj2gco(thread)) || !thread->stack.p) return;
    bool waits = thread->status == LUA_YIELD || (thread->status == LUA_OK && !thread->ci->previous);
    for (StkId slot = thread->stack.p; waits && slot < thread->top.p; slot++)
        if (ttistable(s2v(slot)) || ttisfunction(s2v(slot)) || ttisfulluserdata(s2v(slot)))
            list_append(search->lua, search->closures, *s2v(slot));
}

static int waiting_values(lua_State *lua) {
    Search search = {.lua = lua, .closures = push_list(lua)};
    allocator_visit(G(lua)->ud, LUA_TTHREAD, note_waiting_values, &search);
    return 1;
}

static int instances(lua_State *lua) {
    Table *sites = lua_isnone(lua, 1) ? NULL : check_table(lua, 1), *found = push_list(lua);
    FOR_EACH_OBJECT(object, lua) {
        Site site = object->tt == LUA_VTABLE || object->tt == LUA_VUSERDATA ? site_of(lua, object) : 0;
        if (site && (!sites || has_integer(sites, site))) list_append(lua, found, value_of(object));
    }
    return 1;
}

static void note_holder(lua_State *lua, Table *texts, Table *found, Table *holder, const TValue *value) {
    if (!ttisstring(value) || isempty(luaH_get(texts, value))) return;
    TValue key = value_of(obj2gco(holder)), text = *value;
    luaH_set(lua, found, &key, &text);
    luaC_barrierback(lua, obj2gco(found), &text);
}

static int holders(lua_State *lua) {
    Table *texts = check_table(lua, 1), *found = push_list(lua);
    FOR_EACH_OBJECT(object, lua) {
        if (object->tt != LUA_VTABLE || !table_site(gco2t(object))) continue;
        Table *table = gco2t(object);
        for (unsigned i = 0; i < table->alimit; i++) note_holder(lua, texts, found, table, &table->array[i]);
        FOR_EACH_NODE(node, table) note_holder(lua, texts, found, table, gval(node));
    }
    return 1;
}

static inline bool replace_value(Table *successors, TValue *value) {
    const TValue *successor = ttisLclosure(value) ? luaH_get(successors, value) : &table_absent;
    if (ttisLclosure(successor)) val_(value) = val_(successor);
    return ttisLclosure(successor);
}

static void replace_in_table(lua_State *lua, Table *successors, Table *table) {
    bool any = false;
    for (unsigned i = 0; i < table->alimit; i++) any |= replace_value(successors, &table->array[i]);
    FOR_EACH_NODE(node, table) {
        TValue key = {keyval(node), keytt(node)};
        any |= replace_value(successors, gval(node));
        if (replace_value(successors, &key)) table_change_key(table, node, &key), any = true;
    }
    if (any && isblack(table)) luaC_barrierback_(lua, obj2gco(table));
}

/* A function that is running stays in its own slot, since its frame points into its code. */
static void replace_in_stack(Table *successors, lua_State *thread) {
    StkId end = thread->top.p;
    for (const CallInfo *frame = thread->ci; frame; end = frame->func.p, frame = frame->previous)
        for (StkId slot = frame->func.p + 1; slot < end; slot++) replace_value(successors, s2v(slot));
}

static void replace_in_owner(lua_State *lua, Table *successors, GCObject *owner, TValue *value) {
    if (replace_value(successors, value)) luaC_barrier(lua, owner, value);
}

static int replace(lua_State *lua) {
    Table *successors = check_table(lua, 1);
    FOR_EACH_OBJECT(object, lua) {
        if (object->tt == LUA_VTABLE && gco2t(object) != successors)
            replace_in_table(lua, successors, gco2t(object));
        else if (object->tt == LUA_VUPVAL && !upisopen(gco2upv(object)))
            replace_in_owner(lua, successors, object, gco2upv(object)->v.p);
        else if (object->tt == LUA_VTHREAD && gco2th(object)->stack.p)
            replace_in_stack(successors, gco2th(object));
        for (int i = 0; object->tt == LUA_VCCL && i < gco2ccl(object)->nupvalues; i++)
            replace_in_owner(lua, successors, object, &gco2ccl(object)->upvalue[i]);
    }
    records_note_replacement();
    return 0;
}

static void exchange_code(lua_State *lua, LClosure *a, LClosure *b) {
    Proto *code = a->p;
    a->p = b->p, b->p = code;
    luaC_objbarrier(lua, a, a->p);
    luaC_objbarrier(lua, b, b->p);
    for (int i = 0; i < a->nupvalues; i++) {
        UpVal *variable = a->upvals[i];
        a->upvals[i] = b->upvals[i], b->upvals[i] = variable;
        luaC_objbarrier(lua, a, a->upvals[i]);
        luaC_objbarrier(lua, b, b->upvals[i]);
    }
}

/* This needs no pass. A frame points into its function's code, so it follows that to the other closure. */
static int exchange(lua_State *lua) {
    Table *partners = check_table(lua, 1), *threads = check_table(lua, 2);
    FOR_EACH_NODE(node, partners) {
        LClosure *closure = gco2lcl(gckey(node)), *partner = clLvalue(gval(node));
        assert(closure->nupvalues == partner->nupvalues);
        exchange_code(lua, closure, partner);
    }
    for (lua_Integer i = 1; ttisthread(luaH_getint(threads, i)); i++)
        for (CallInfo *frame = thvalue(luaH_getint(threads, i))->ci; frame->previous; frame = frame->previous)
            replace_value(partners, s2v(frame->func.p));
    return 0;
}

const luaL_Reg census_natives[] = {{"closures", closures},
                                   {"waiting_values", waiting_values},
                                   {"instances", instances},
                                   {"holders", holders},
                                   {"replace", replace},
                                   {"exchange", exchange},
                                   {0}};
