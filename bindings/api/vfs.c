/* The game's own files, whether a folder or an archive is mounted. */
#include "assets/files.h"
#include "core/module.h"
#include "core/raise.h"

#include <string.h>

static int read_file(lua_State *lua) {
    FileData data = {0};
    Error error;
    if (!files_read(luaL_checkstring(lua, 1), &data, &error)) return push_failure(lua, &error);
    push_and_free(lua, data.bytes, data.size);
    return 1;
}

static int file_exists(lua_State *lua) {
    lua_pushboolean(lua, files_exists(luaL_checkstring(lua, 1)));
    return 1;
}

static int list_folder(lua_State *lua) {
    FileNames names = {0};
    files_list(luaL_checkstring(lua, 1), &names);
    push_names_and_free(lua, &names);
    return 1;
}

static int normalize_path(lua_State *lua) {
    char *path = files_normalize(luaL_checkstring(lua, 1));
    push_and_free(lua, path, strlen(path));
    return 1;
}

static int game_origin(lua_State *lua) {
    lua_pushstring(lua, files_origin());
    return 1;
}

const Module vfs_module = {
    .native_name = "enginejs.shared.native.vfs",
    .natives = (const luaL_Reg[]){{"read", read_file},
                                  {"exists", file_exists},
                                  {"list", list_folder},
                                  {"normalize", normalize_path},
                                  {"origin", game_origin},
                                  {0}},
};
