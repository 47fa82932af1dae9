/* The disk beyond the game's own files, for saves, `new` and `pack`. See enginejs/disk.meta.lua. */
#include "assets/files.h"
#include "assets/path.h"
#include "base/hash.h"
#include "core/module.h"
#include "core/raise.h"
#include "host/transfer.h"
#include "platform/storage.h"

#include <string.h>
#include <zlib.h>

static int failure(lua_State *lua, const Error *error) {
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    return 2;
}

static int outcome(lua_State *lua, bool done, const Error *error) {
    lua_pushboolean(lua, true);
    return done ? 1 : failure(lua, error);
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
    if (!filesystem_read(path, limit, &data, &error)) return failure(lua, &error);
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
    if (!filesystem_list(luaL_checkstring(lua, 1), &names, &error)) return failure(lua, &error);
    file_names_sort(&names);
    lua_createtable(lua, (int)names.count, 0);
    for (size_t i = 0; i < names.count; i++) {
        lua_pushstring(lua, names.items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    file_names_free(&names);
    return 1;
}

static int path_kind(lua_State *lua) {
    const char *const kinds[] = {
        [FILE_MISSING] = NULL, [FILE_REGULAR] = "file", [FILE_FOLDER] = "folder", [FILE_SPECIAL] = "special"};
    lua_pushstring(lua, kinds[filesystem_kind(luaL_checkstring(lua, 1))]);
    return 1;
}

static int new_file_handle(lua_State *lua) {
    transfer_stream(&(luaL_Stream){NULL, NULL}, lua);
    return 1;
}

static int move_stream(lua_State *lua) {
    luaL_Stream *from = luaL_checkudata(lua, 1, LUA_FILEHANDLE),
                *into = luaL_checkudata(lua, 2, LUA_FILEHANDLE);
    luaL_argcheck(lua, !into->closef, 2, "the handle has a stream");
    *into = *from;
    from->closef = NULL;
    return 0;
}

static int real_path(lua_State *lua) {
    return text_or_nil(lua, filesystem_absolute(luaL_checkstring(lua, 1), &(Error){0}));
}

static int simplify_path(lua_State *lua) {
    return text_or_nil(lua, path_simplify(luaL_checkstring(lua, 1)));
}

static int fingerprint(lua_State *lua) {
    return text_or_nil(lua, storage_fingerprint(luaL_checkstring(lua, 1)));
}

static int data_folder(lua_State *lua) {
    return text_or_nil(lua, storage_data_folder());
}

static int program_path(lua_State *lua) {
    return text_or_nil(lua, storage_program_path());
}

/* `pack` finds this text in its copy of the executable, and changes the digit. */
static int program_mark(lua_State *lua) {
    static const char *volatile mark = "enginejs program with a game: 0";
    lua_pushstring(lua, mark);
    return 1;
}

static int game_origin(lua_State *lua) {
    lua_pushstring(lua, files_origin());
    return 1;
}

static int hash_text(lua_State *lua) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 1, &size);
    lua_pushinteger(lua, (lua_Integer)hash_bytes(bytes, size));
    return 1;
}

static int zlib_compress(lua_State *lua) {
    size_t size = 0;
    const Bytef *bytes = (const Bytef *)luaL_checklstring(lua, 1, &size);
    uLongf packed_size = compressBound(size);
    Bytef *packed = lua_newuserdatauv(lua, packed_size, 0);
    if (compress(packed, &packed_size, bytes, size) != Z_OK) raise_error(lua, "out of memory");
    lua_pushlstring(lua, (const char *)packed, packed_size);
    lua_pushinteger(lua, (lua_Integer)crc32_z(0, bytes, size));
    return 2;
}

const Module disk_module = {
    .natives = (const luaL_Reg[]){{"read_disk", read_disk},
                                  {"write_disk", write_disk},
                                  {"make_folders", make_folders},
                                  {"list_disk", list_disk},
                                  {"path_kind", path_kind},
                                  {"new_file_handle", new_file_handle},
                                  {"move_stream", move_stream},
                                  {"real_path", real_path},
                                  {"simplify_path", simplify_path},
                                  {"disk_fingerprint", fingerprint},
                                  {"data_folder", data_folder},
                                  {"game_origin", game_origin},
                                  {"hash_text", hash_text},
                                  {0}},
    .host_natives = (const luaL_Reg[]){{"program_path", program_path},
                                       {"program_mark", program_mark},
                                       {"zlib_compress", zlib_compress},
                                       {0}},
};
