/* What our build of Lua offers beyond lua.h. */
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <string.h>

/* Places in the Lua registry. The place before is luaL_ref's. */
enum {
    REGISTRY_ENGINE_STRING = LUA_RIDX_LAST + 2, /* The string library of the engine's own Lua. */
    REGISTRY_AFTER_VM,
};

/* Whether a chunk is one of the engine's own scripts. */
static inline bool vm_is_engine_source(const char *chunk_name) {
    return chunk_name[0] == '=' && strncmp(chunk_name, "=enginejs/", strlen("=enginejs/")) == 0;
}

/* Makes one table hold exactly what another does, so that `next` and `#` go on to give the same for both. It
 * keeps its metatable, and no metamethod runs. */
void vm_assign_table(lua_State *lua, int target, int source);

/* What the coroutine library resumes with: lua_resume, until it is set to something that calls that. */
extern int (*vm_resume)(lua_State *coroutine, lua_State *from, int arguments, int *results);
