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

/* Pushes "file:line: " for the nearest line of the user's own code, or "". */
void vm_push_user_position(lua_State *lua);

/* Tells apart the places where a Lua function can be, more finely than lines do. NULL for a C function. */
const void *vm_instruction_of(const lua_Debug *frame);

/* As luaL_openlibs, with the functions below in place of Lua's. */
void vm_open_libraries(lua_State *lua);

/* What the coroutine library resumes with: lua_resume, until it is set to something that calls that. */
extern int (*vm_resume)(lua_State *coroutine, lua_State *from, int arguments, int *results);

/* Each has Lua's own function as its upvalue. */
int vm_sort(lua_State *lua);
int vm_set_local(lua_State *lua);
