/* What our build of Lua offers beyond lua.h. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Places in the Lua registry. The place before is luaL_ref's. */
enum {
    REGISTRY_ENGINE_STRING = LUA_RIDX_LAST + 2, /* The string library of the engine's own Lua. */
    REGISTRY_SCOPES,                            /* See vm/functions.h. */
    REGISTRY_TRACE,                             /* See vm/trace.h. */
    REGISTRY_AFTER_VM,
};

/* The pause, in percent, at which a state has the pacing of vm/pacing.h. Lua keeps it in units of 4. */
enum { VM_COLLECTOR_PAUSE = 124 };

/* Collects garbage until a copy of the heap would differ from the last such copy in little but what has
 * really changed. It may run finalizers. False if it was stopped first: `resumes` then goes on with it. It
 * does nothing for a script that has stopped the collector, or set its pause or mode. */
bool vm_collect_for_copy(lua_State *lua, bool resumes, bool (*should_stop)(void *context), void *context);

/* The number of a function or a table constructor in a game's source, which it keeps through edits. Only hot
 * reload gives them out; 0 is none. */
typedef uint32_t Site;
enum { SITE_BITS = 24 };

/* The site that made a table, or that of a function or a handle; 0 for any other value. */
Site vm_site(lua_State *lua, int index);

/* A handle has the site of the table that it was constructed from. */
void vm_set_handle_site(lua_State *lua, int index, Site site);

/* The trace of play's writes (vm/trace.h) counts steps, and follows a table's fields into the handle that is
 * constructed from it. */
void vm_trace_step(lua_State *lua);
void vm_trace_construction(lua_State *lua, int handle, int source);

/* Counts the fields of the table `source`, as its constructor set them, as written to a table or a handle. */
void vm_trace_hand_over(lua_State *lua, int target, int source);

/* Whether a chunk is one of the engine's own scripts. */
static inline bool vm_is_engine_source(const char *chunk_name) {
    return chunk_name[0] == '=' && strncmp(chunk_name, "=enginejs/", strlen("=enginejs/")) == 0;
}

/* Makes one table hold exactly what another does, so that `next` and `#` go on to give the same for both. It
 * keeps its metatable, and no metamethod runs. */
void vm_assign_table(lua_State *lua, int target, int source);

/* Exchanges what two tables hold, likewise. */
void vm_swap_tables(lua_State *lua, int a, int b);

/* What the coroutine library resumes with: lua_resume, until it is set to something that calls that. */
extern int (*vm_resume)(lua_State *coroutine, lua_State *from, int arguments, int *results);
