/* Lua's standard libraries, as one unit. Their source is unchanged. */
#define LUA_LIB

#include "lua_paths.h"

#include <lprefix.h>

#include "vm/vm.h"

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */

/* A state that luaL_newstate makes, as a C module may, also needs room after each object: see allocator.h. */
#define realloc(block, size) realloc(block, (size) + 8)
#include <lauxlib.c>
#undef realloc

int (*vm_resume)(lua_State *, lua_State *, int, int *) = lua_resume;
#define lua_resume vm_resume

#define l_randomizePivot() (~0U) /* In place of the clock. */

#include <lbaselib.c>
#include <lcorolib.c>
#include <ldblib.c>
#include <linit.c>
#include <liolib.c>
#include <lmathlib.c>
#include <loadlib.c>
#include <loslib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>

/* NOLINTEND(bugprone-suspicious-include) */
