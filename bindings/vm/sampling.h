/* How the interpreter calls the profiler: see profiler.h. core.c defines the variables. */
#pragma once

#include <lua.h>
#include <stdatomic.h>
#include <stdbool.h>

/* While it is not zero, the interpreter calls `vm_sample` wherever its innermost Lua function changes. */
extern atomic_uint vm_sample_due;

/* `entering`: the innermost function has only just been called, so the time was its caller's. */
extern void (*vm_sample)(lua_State *lua, bool entering);

static inline unsigned sampling_due(void) {
    return atomic_load_explicit(&vm_sample_due, memory_order_relaxed);
}

static inline void sampling_poll(lua_State *lua, bool entering) {
    if (__builtin_expect(sampling_due() != 0, 0)) vm_sample(lua, entering);
}
