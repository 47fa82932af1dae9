/* The disk beyond the game's own files, for saves, `new` and `pack`. */
#include "assets/files.h"
#include "assets/path.h"
#include "core/module.h"
#include "core/raise.h"
#include "platform/storage.h"

#include <string.h>

static int outcome(lua_State *lua, bool done, const Error *error) {
    lua_pushboolean(lua, true);
    return done ? 1 : push_failure(lua, error);
}

static int text_or_nil(lua_State *lua, char *text) {
    text ? push_and_free(lua, text, strlen(text)) : lua_pushnil(lua);
    return 1;
}

static int read_disk(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    size_t limit = (size_t)luaL_optinteger(lua, 2, FILE_SIZE_LIMIT);
    FileData data;
    Error error;
    if (filesystem_is_absent(path)) return 0;
    if (!filesystem_read(path, limit, &data, &error)) return push_failure(lua, &error);
    push_and_free(lua, data.bytes, data.size);
    return 1;
}

static int write_disk(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    bool executable = lua_toboolean(lua, 3);
    size_t count = lua_rawlen(lua, 2);
    Bytes *parts = lua_newuserdatauv(lua, count * sizeof *parts, 0);
    for (size_t i = 0; i < count; i++) {
        luaL_argexpected(lua, lua_rawgeti(lua, 2, (lua_Integer)i + 1) == LUA_TSTRING, 2, "list of strings");
        parts[i].start = lua_tolstring(lua, -1, &parts[i].size);
        lua_pop(lua, 1);
    }
    Error error;
    return outcome(lua, storage_replace(path, parts, count, executable, &error), &error);
}

static int make_folders(lua_State *lua) {
    Error error;
    return outcome(lua, storage_make_folders(luaL_checkstring(lua, 1), &error), &error);
}

static int list_disk(lua_State *lua) {
    FileNames names = {0};
    Error error;
    if (!filesystem_list(luaL_checkstring(lua, 1), &names, &error)) return push_failure(lua, &error);
    file_names_sort(&names);
    push_names_and_free(lua, &names);
    return 1;
}

static int path_kind(lua_State *lua) {
    const char *const kinds[] = {
        [FILE_MISSING] = NULL, [FILE_REGULAR] = "file", [FILE_FOLDER] = "folder", [FILE_SPECIAL] = "special"};
    lua_pushstring(lua, kinds[filesystem_kind(luaL_checkstring(lua, 1))]);
    return 1;
}

static int real_path(lua_State *lua) {
    return text_or_nil(lua, filesystem_absolute(luaL_checkstring(lua, 1), &(Error){0}));
}

static int simplify_path(lua_State *lua) {
    return text_or_nil(lua, path_simplify(luaL_checkstring(lua, 1)));
}

static int respell(lua_State *lua) {
    return text_or_nil(lua, filesystem_respell(luaL_checkstring(lua, 1)));
}

static int is_absolute(lua_State *lua) {
    lua_pushboolean(lua, filesystem_root_length(luaL_checkstring(lua, 1)) > 0);
    return 1;
}

static int file_name(lua_State *lua) {
    return text_or_nil(lua, storage_file_name(luaL_checkstring(lua, 1)));
}

static int fingerprint(lua_State *lua) {
    return text_or_nil(lua, storage_fingerprint(luaL_checkstring(lua, 1)));
}

static int data_folder(lua_State *lua) {
    return text_or_nil(lua, storage_data_folder());
}

const Module disk_module = {
    .native_name = "enginejs.shared.native.disk",
    .natives = (const luaL_Reg[]){{"read", read_disk},
                                  {"write", write_disk},
                                  {"make_folders", make_folders},
                                  {"list", list_disk},
                                  {"path_kind", path_kind},
                                  {"real_path", real_path},
                                  {"simplify_path", simplify_path},
                                  {"respell", respell},
                                  {"is_absolute", is_absolute},
                                  {"file_name", file_name},
                                  {"fingerprint", fingerprint},
                                  {"data_folder", data_folder},
                                  {0}},
};
