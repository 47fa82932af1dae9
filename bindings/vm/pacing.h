/* When a cycle of the incremental collector begins. core.c includes this just after lgc.c, whose own step it
 * has renamed. A script that sets the collector's pause or mode gets Lua's own pacing. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

/* The pause is short, so that a large game takes little more memory than it needs. A small one would then
 * spend more time on marking than on spawning, so its heap may triple between cycles, up to this growth. */
enum { SMALL_HEAP_GROWTH = 8 << 20 };

void luaC_step(lua_State *lua) {
    global_State *global = G(lua);
    step_as_lua_does(lua);
    if (global->gcstate != GCSpause || !gcrunning(global) || isdecGCmodegen(global) ||
        getgcparam(global->gcpause) != VM_COLLECTOR_PAUSE)
        return;
    lu_mem live = global->GCestimate, growth = live < SMALL_HEAP_GROWTH / 2 ? 2 * live : SMALL_HEAP_GROWTH;
    l_mem debt = (l_mem)gettotalbytes(global) - (l_mem)(live + growth);
    if (debt < global->GCdebt) luaE_setdebt(global, debt);
}
