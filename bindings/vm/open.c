#include "vm/open.h"

#include "vm/debug.h"
#include "vm/sort.h"

#include <lualib.h>

static void replace_function(lua_State *lua, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

void vm_open_libraries(lua_State *lua) {
    luaL_openlibs(lua);
    replace_function(lua, "table", "sort", vm_sort);
    replace_function(lua, "debug", "setlocal", vm_set_local);
}
