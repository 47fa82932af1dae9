/* When the incremental collector works. core.c includes this just after lgc.c, whose own step it
 * has renamed. A script that sets the collector's pause or mode gets Lua's own pacing. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

/* A small heap can afford longer between the steps of a cycle, which is then spread over four times the
 * frames. The pause between cycles stays short all the same, since a heap keeps the pages of its peak.
 */
enum { SMALL_HEAP_SIZE = 16 << 20, SMALL_HEAP_CREDIT = 24 << 10 };

enum { WORK_BETWEEN_CHECKS = 4096 };

static bool has_our_pacing(const global_State *global) {
    return gcrunning(global) && !isdecGCmodegen(global) && getgcparam(global->gcpause) == VM_COLLECTOR_PAUSE;
}

void luaC_step(lua_State *lua) {
    global_State *global = G(lua);
    step_as_lua_does(lua);
    if (has_our_pacing(global) && global->gcstate != GCSpause && gettotalbytes(global) < SMALL_HEAP_SIZE)
        luaE_setdebt(global, global->GCdebt - SMALL_HEAP_CREDIT);
}

/* Each cycle leaves all live objects with the other of two whites, so this stops only at the first white. */
bool vm_collect_for_copy(lua_State *lua, bool resumes, bool (*should_stop)(void *context), void *context) {
    global_State *global = G(lua);
    bool has_marked = resumes;
    for (lu_mem work = 0; has_our_pacing(global); work += singlestep(lua) + 1) {
        if (has_marked && global->gcstate == GCSpause && testbit(global->currentwhite, WHITE0BIT)) {
            setpause(global);
            break;
        }
        has_marked = has_marked || global->gcstate == GCSenteratomic;
        if (work < WORK_BETWEEN_CHECKS) continue;
        if (should_stop(context)) return false;
        work = 0;
    }
    return true;
}
