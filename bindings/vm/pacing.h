/* When the incremental collector works. core.c includes this just after lgc.c, whose own step it
 * has renamed. A script that sets the collector's pause or mode gets Lua's own pacing. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

/* A small heap can afford longer between the steps of a cycle, which is then spread over four times the
 * frames. The pause between cycles stays short all the same: each checkpoint has to compare the whole heap.
 */
enum { SMALL_HEAP_SIZE = 16 << 20, SMALL_HEAP_CREDIT = 24 << 10 };

void luaC_step(lua_State *lua) {
    global_State *global = G(lua);
    step_as_lua_does(lua);
    if (!gcrunning(global) || isdecGCmodegen(global) || getgcparam(global->gcpause) != VM_COLLECTOR_PAUSE)
        return;
    if (global->gcstate != GCSpause && gettotalbytes(global) < SMALL_HEAP_SIZE)
        luaE_setdebt(global, global->GCdebt - SMALL_HEAP_CREDIT);
}
