#include "core/scripts.h"

#include "core/runtime.h"

#include <string.h>

static int compare_names(const void *name, const void *file) {
    return strcmp(name, ((const EmbeddedFile *)file)->name);
}

const EmbeddedFile *embedded_file(const char *name) {
    return bsearch(name, embedded_files, embedded_file_count, sizeof *embedded_files, compare_names);
}

/* Leaves the chunk's name on the stack. */
static const EmbeddedFile *find_script(lua_State *lua, const char *name) {
    return embedded_file(lua_pushfstring(lua, "=%s.lua", luaL_gsub(lua, name, ".", "/")) + 1);
}

static const luaL_Reg *natives_among(const Module *const *modules, const char *name) {
    for (; *modules; modules++)
        if ((*modules)->natives && strcmp((*modules)->native_name, name) == 0) return (*modules)->natives;
    return NULL;
}

static const luaL_Reg *find_natives(lua_State *lua, const char *name) {
    if (!strstr(name, ".native.")) return NULL;
    const luaL_Reg *natives = natives_among(runtime_of(lua)->api->libraries, name);
    return natives ? natives : natives_among(runtime_of(lua)->api->modules, name);
}

bool script_exists(lua_State *lua, const char *name) {
    int top = lua_gettop(lua);
    bool exists = find_natives(lua, name) || find_script(lua, name);
    lua_settop(lua, top);
    return exists;
}

static bool is_allowed(const Runtime *runtime, const char *name) {
    const char *other_state = runtime->is_host ? "enginejs.game." : "enginejs.host.";
    return runtime->runs_specs || strncmp(name, other_state, strlen(other_state)) != 0;
}

static void load_module(lua_State *lua, const char *name) {
    if (!is_allowed(runtime_of(lua), name)) luaL_error(lua, "'%s' belongs to the other Lua state", name);
    const luaL_Reg *natives = find_natives(lua, name);
    if (natives) {
        lua_newtable(lua);
        luaL_setfuncs(lua, natives, 0);
        return;
    }
    const EmbeddedFile *file = find_script(lua, name);
    if (!file) {
        luaL_error(lua, "the engine has no module '%s'", name);
        return;
    }
    if (luaL_loadbufferx(lua, file->start, (size_t)(file->end - file->start), lua_tostring(lua, -1), "bt"))
        lua_error(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_ENGINE_GLOBALS);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
}

void script_require(lua_State *lua, const char *name) {
    int result = lua_gettop(lua) + 1;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_ENGINE_MODULES);
    if (lua_getfield(lua, result, name) == LUA_TNIL) {
        load_module(lua, name);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, result, name);
    }
    lua_copy(lua, -1, result);
    lua_settop(lua, result);
}

void script_call(lua_State *lua, const char *module, const char *function, int arguments, int results) {
    script_require(lua, module);
    lua_getfield(lua, -1, function);
    lua_replace(lua, -2);
    lua_insert(lua, -arguments - 1);
    lua_call(lua, arguments, results);
}

static int require_embedded(lua_State *lua) {
    script_require(lua, luaL_checkstring(lua, 1));
    return 1;
}

/* Copies the fields of the table on top of the stack into the one below it, and pops the first. */
static void copy_fields(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, -2); lua_rawset(lua, -5)) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
    }
    lua_pop(lua, 1);
}

void scripts_open(lua_State *lua) {
    static const char *const libraries[] = {"coroutine", "debug",  "io",    "math",
                                            "os",        "string", "table", "utf8"};
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_ENGINE_GLOBALS);
    lua_pushglobaltable(lua);
    copy_fields(lua);
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        lua_createtable(lua, 0, 16);
        lua_getglobal(lua, libraries[i]);
        copy_fields(lua);
        lua_setfield(lua, -2, libraries[i]);
    }
    lua_getfield(lua, -1, "string");
    lua_rawseti(lua, LUA_REGISTRYINDEX, REGISTRY_ENGINE_STRING);
    lua_pushcfunction(lua, require_embedded);
    lua_setfield(lua, -2, "require");

    lua_pop(lua, 1);
}
