/* Errors for scripts. */
#pragma once

#include "base/error.h"
#include "platform/filesystem.h"

#include <lua.h>

/* Raises "file:line: message", naming the nearest line of the user's own code, so that it is also right
 * from within the engine's Lua. The format is printf's; pass user text as "%s". */
FORMATS(2, 3) _Noreturn void raise_error(lua_State *lua, const char *format, ...);

/* Returns `object`, or raises "out of memory" if it is NULL. */
__attribute__((returns_nonnull)) static inline void *or_out_of_memory(lua_State *lua, void *object) {
    if (!object) raise_error(lua, "out of memory");
    return object;
}

/* A message handler that leaves the error as it is, but notes its traceback and position for
 * raise_describe_failure, even if the error is caught and raised again on its way out. */
int raise_keep_traceback(lua_State *lua);

/* A Lua function from an error to its Failure table: see enginejs/game/failure.lua. */
int raise_describe_failure(lua_State *lua);

/* Pushes the bytes as a string and frees them, also if there is no memory for the string. */
void push_and_free(lua_State *lua, char *bytes, size_t size);

/* Pushes the names as a list and frees them. */
void push_names_and_free(lua_State *lua, FileNames *names);

/* Pushes nil and the message, as a function of Lua's own does when it fails, and returns 2. */
int push_failure(lua_State *lua, const Error *error);

/* Pushes "; did you mean 'x'?" or "", and returns it. */
const char *push_suggestion(lua_State *lua, const char *nearest);
