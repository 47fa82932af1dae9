/* Lua's standard libraries, as one unit. Their source is unchanged. */
#define LUA_LIB

#include "lua_paths.h"

#include <lprefix.h>

#include "base/number_format.h"
#include "vm/lists.h"
#include "vm/vm.h"

#include <stdlib.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */

/* A state that luaL_newstate makes, as a C module may, also needs room after each object: see allocator.h. */
#define realloc(block, size) realloc(block, (size) + 8)
#include <lauxlib.c>
#undef realloc

/* C leaves the numbers of errors to each system. Scripts get Linux's for the usual ones, on all. */
static int file_result(lua_State *lua, int succeeded, const char *path) {
    static const int numbers[] = {
        [1] = EPERM,    [2] = ENOENT,  [9] = EBADF,   [13] = EACCES, [17] = EEXIST,
        [20] = ENOTDIR, [21] = EISDIR, [22] = EINVAL, [28] = ENOSPC, [39] = ENOTEMPTY};
    int cause = errno, results = luaL_fileresult(lua, succeeded, path);
    for (int number = 1; !succeeded && cause && number < (int)(sizeof numbers / sizeof *numbers); number++) {
        if (numbers[number] != cause) continue;
        lua_pushinteger(lua, number);
        lua_replace(lua, -2);
    }
    return results;
}
#define luaL_fileresult file_result

int (*vm_resume)(lua_State *, lua_State *, int, int *) = lua_resume;
#define lua_resume vm_resume

#undef lua_number2strx
#define lua_number2strx(lua, text, size, format, number) \
    ((void)(lua), number_format(text, size, format, number))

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

const lua_CFunction vm_ipairs_iterator = ipairsaux, vm_pairs_iterator = luaB_next;

int vm_insert(lua_State *lua) {
    vm_trace_list(lua);
    return tinsert(lua);
}

int vm_remove(lua_State *lua) {
    vm_trace_list(lua);
    return tremove(lua);
}
