/* The running program and the files built into it, for `new` and `pack`. */
#include "assets/icon.h"
#include "assets/image.h"
#include "core/module.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "platform/storage.h"

#include <string.h>
#include <zlib.h>

static int program_path(lua_State *lua) {
    char *path = storage_program_path();
    if (path) push_and_free(lua, path, strlen(path));
    return path != NULL;
}

/* `pack` finds this text in its copy of the executable, and changes the digit. */
static int signature(lua_State *lua) {
    static const char *volatile mark = "enginejs program with a game: 0";
    lua_pushstring(lua, mark);
    return 1;
}

static int stamp(lua_State *lua) {
    extern const char engine_stamp[]; /* Written by cmake/stamp.cmake. */
    lua_pushstring(lua, engine_stamp);
    return 1;
}

static int system_name(lua_State *lua) {
    lua_pushliteral(lua, ENGINEJS_SYSTEM);
    return 1;
}

static int is_static(lua_State *lua) {
#ifdef ENGINEJS_STATIC
    lua_pushboolean(lua, true);
#else
    lua_pushboolean(lua, false);
#endif
    return 1;
}

static int read_embedded(lua_State *lua) {
    const EmbeddedFile *file = embedded_file(luaL_checkstring(lua, 1));
    if (!file) return 0;
    lua_pushlstring(lua, file->start, (size_t)(file->end - file->start));
    return 1;
}

static int list_embedded(lua_State *lua) {
    const char *prefix = luaL_checkstring(lua, 1);
    lua_newtable(lua);
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (strncmp(file->name, prefix, strlen(prefix)) != 0) continue;
        lua_pushstring(lua, file->name);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    return 1;
}

static int zlib_compress(lua_State *lua) {
    size_t size = 0;
    const Bytef *bytes = (const Bytef *)luaL_checklstring(lua, 1, &size);
    uLongf packed_size = compressBound(size);
    Bytef *packed = lua_newuserdatauv(lua, packed_size, 0);
    if (compress(packed, &packed_size, bytes, size) != Z_OK) raise_error(lua, "out of memory");
    lua_pushlstring(lua, (const char *)packed, packed_size);
    return 1;
}

static int icon_pixels(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    lua_Integer side = luaL_checkinteger(lua, 2);
    luaL_argcheck(lua, side >= 1 && side <= 256, 2, "not the side of an icon");
    size_t size = (size_t)(side * side) * 4;
    luaL_Buffer buffer;
    char *bytes = luaL_buffinitsize(lua, &buffer, size);
    Error error;
    const Bitmap *picture = image_get(path, &error);
    if (!picture) return push_failure(lua, &error);
    uint32_t *pixels = icon_from_bitmap(picture, (int)side);
    for (size_t i = 0; i < size; i++) bytes[i] = (char)(pixels[i / 4] >> i % 4 * 8);
    free(pixels);
    luaL_pushresultsize(&buffer, size);
    return 1;
}

const Module executable_module = {
    .native_name = "enginejs.host.native.executable",
    .natives = (const luaL_Reg[]){{"path", program_path},
                                  {"signature", signature},
                                  {"stamp", stamp},
                                  {"system", system_name},
                                  {"is_static", is_static},
                                  {"read_embedded", read_embedded},
                                  {"list_embedded", list_embedded},
                                  {"zlib_compress", zlib_compress},
                                  {"icon_pixels", icon_pixels},
                                  {0}},
};
