#include "vm/open.h"

#include "vm/debug.h"
#include "vm/lists.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

static void replace_function(lua_State *lua, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/* In the formats of string.pack, a long and a size_t have 8 bytes on every system, as Lua's integers do. */
static int with_fixed_sizes(lua_State *lua) {
    const char *format = luaL_checkstring(lua, 1);
    if (strpbrk(format, "lLTs")) {
        luaL_Buffer fixed;
        luaL_buffinit(lua, &fixed);
        for (; *format; format++) {
            luaL_addchar(&fixed, *format == 'l' ? 'j' : *format == 'L' || *format == 'T' ? 'J' : *format);
            if (*format == 's' && (format[1] < '0' || format[1] > '9')) luaL_addchar(&fixed, '8');
        }
        luaL_pushresult(&fixed);
        lua_replace(lua, 1);
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void vm_open_libraries(lua_State *lua) {
    luaL_openlibs(lua);
    lua_getglobal(lua, "table");
    luaL_setfuncs(lua, (luaL_Reg[]){{"insert", vm_insert}, {"remove", vm_remove}, {"sort", vm_sort}, {0}}, 0);
    lua_pop(lua, 1);
    replace_function(lua, "debug", "setlocal", vm_set_local);
    if (sizeof(long) == sizeof(lua_Integer)) return;
    replace_function(lua, "string", "pack", with_fixed_sizes);
    replace_function(lua, "string", "packsize", with_fixed_sizes);
    replace_function(lua, "string", "unpack", with_fixed_sizes);
}
