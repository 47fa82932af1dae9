/* When the incremental collector works. core.c includes this just after lgc.c, whose own step it
 * has renamed. A script that sets the collector's pause or mode gets Lua's own pacing. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

/* The pause is short, so that a large game takes little more memory than it needs. A small one would then
 * spend more time on marking than on spawning, so its heap may triple between cycles, up to this growth. */
enum { SMALL_HEAP_GROWTH = 8 << 20 };

/* It can also afford longer between the steps of a cycle, which is then spread over four times the frames. */
enum { SMALL_HEAP_SIZE = 2 * SMALL_HEAP_GROWTH, SMALL_HEAP_CREDIT = 24 << 10 };

void luaC_step(lua_State *lua) {
    global_State *global = G(lua);
    step_as_lua_does(lua);
    if (!gcrunning(global) || isdecGCmodegen(global) || getgcparam(global->gcpause) != VM_COLLECTOR_PAUSE)
        return;
    if (global->gcstate != GCSpause) {
        if (gettotalbytes(global) < SMALL_HEAP_SIZE) luaE_setdebt(global, global->GCdebt - SMALL_HEAP_CREDIT);
        return;
    }
    lu_mem live = global->GCestimate, growth = live < SMALL_HEAP_GROWTH / 2 ? 2 * live : SMALL_HEAP_GROWTH;
    l_mem debt = (l_mem)gettotalbytes(global) - (l_mem)(live + growth);
    if (debt < global->GCdebt) luaE_setdebt(global, debt);
}
