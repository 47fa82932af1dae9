/* What hot reload knows of each compiled function, and how it gets at a call's locals. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

/* They follow each Proto in memory. */
typedef struct FunctionNotes {
    uint64_t calls;
    Site site;
    uint32_t version; /* Of the file that it was compiled from. */
    bool keeps_scope; /* Its next return calls keep_scope. */
    bool is_scope;
} FunctionNotes;

static inline FunctionNotes *notes_of(const Proto *proto) {
    return (FunctionNotes *)(proto + 1);
}

static inline void count_call(const CallInfo *frame) {
    notes_of(ci_func(frame)->p)->calls++;
}

/* The running function is about to return. Adds its scope to the list at REGISTRY_SCOPES: a closure, with the
 * function's site and nothing to do, whose upvalues are the function's locals. So they stay variables, whether or
 * not a real closure has captured them. It does not use the stack. */
void keep_scope(lua_State *lua);

static inline bool is_scope(const LClosure *closure) {
    return notes_of(closure->p)->is_scope;
}

/* The index of the upvalue of that name, or -1. */
int upvalue_named(const Proto *proto, TString *name);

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

static inline TValue value_of(GCObject *object) {
    return (TValue){{.gc = object}, ctb(object->tt)};
}

/* Adds to a table that is a list. It makes no object, so the collector takes no step. */
void list_append(lua_State *lua, Table *list, TValue value);

static inline Table *push_list(lua_State *lua) {
    lua_newtable(lua);
    return hvalue(value_at(lua, -1));
}
