/* What the interpreter keeps of each compiled function for hot reload: its site, its calls and its locals. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

/* They follow each Proto in memory. */
typedef struct FunctionNotes {
    uint64_t calls;
    struct Gates *gates;   /* Or NULL. See gates.h. */
    uintptr_t gate_offset; /* From an instruction to its gate. */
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
 * function's site and nothing to do, whose upvalues are the function's locals. So they stay variables,
 * whether or not a real closure has captured them. It does not use the stack. */
__attribute__((cold)) void keep_scope(lua_State *lua);

static inline bool is_scope(const LClosure *closure) {
    return notes_of(closure->p)->is_scope;
}

/* The index of the upvalue of that name, or -1. */
int upvalue_named(const Proto *proto, TString *name);
