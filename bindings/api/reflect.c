/* What the engine's own Lua may know and do beyond the public API. */
#include "assets/files.h"
#include "base/suggest.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "vm/watchdog.h"

#include <string.h>

static int fail(lua_State *lua) {
    raise_error(lua, "%s", luaL_checkstring(lua, 1));
}

static int position(lua_State *lua) {
    vm_push_user_position(lua);
    return 1;
}

static int suggest(lua_State *lua) {
    const char *word = luaL_checkstring(lua, 1);
    size_t count = lua_rawlen(lua, 2);
    const char **names = lua_newuserdatauv(lua, count * sizeof *names, 0);
    for (size_t i = 0; i < count; i++) {
        names[i] = lua_rawgeti(lua, 2, (lua_Integer)i + 1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
        lua_pop(lua, 1);
    }
    push_suggestion(lua, suggest_nearest(word, names, count));
    return 1;
}

static int type_of(lua_State *lua) {
    const Type *type = handle_type(lua, 1);
    lua_pushstring(lua, type ? type->name : NULL);
    return 1;
}

static int fields_of(lua_State *lua) {
    return handle_test(lua, 1, &figura_type) && handle_push_fields(lua, 1, lua_toboolean(lua, 2));
}

static int scene_fields(lua_State *lua) {
    lua_newtable(lua);
    FigureCursor cursor = {0};
    for (Figure *figure = NULL; (figure = figure_list_next(&scene_of(lua)->figures, &cursor));) {
        handle_push(lua, figure);
        if (handle_push_fields(lua, -1, false))
            lua_rawset(lua, -3);
        else
            lua_pop(lua, 2);
    }
    return 1;
}

static int serial_of(lua_State *lua) {
    const Figure *figure = handle_test(lua, 1, &figura_type);
    if (figure) lua_pushinteger(lua, (lua_Integer)figure->serial);
    return figure != NULL;
}

static int rehearsing(lua_State *lua) {
    lua_pushboolean(lua, runtime_is_rehearsing(runtime_of(lua)));
    return 1;
}

static int end_top_level(lua_State *lua) {
    audio_end_top_level(&runtime_of(lua)->simulation->audio);
    return 0;
}

static int feed_watchdog(lua_State *lua) {
    watchdog_feed(lua);
    return 0;
}

static int read_file(lua_State *lua) {
    FileData data = {0};
    Error error;
    if (!files_read(luaL_checkstring(lua, 1), &data, &error)) {
        lua_pushnil(lua);
        lua_pushstring(lua, error.message);
        return 2;
    }
    push_and_free(lua, data.bytes, data.size);
    return 1;
}

static int file_exists(lua_State *lua) {
    lua_pushboolean(lua, files_exists(luaL_checkstring(lua, 1)));
    return 1;
}

static int normalize_path(lua_State *lua) {
    char *path = files_normalize(luaL_checkstring(lua, 1));
    push_and_free(lua, path, strlen(path));
    return 1;
}

const Module introspection_module = {
    .natives = (const luaL_Reg[]){{"fail", fail},
                                  {"position", position},
                                  {"suggest", suggest},
                                  {"type_of", type_of},
                                  {"fields_of", fields_of},
                                  {"scene_fields", scene_fields},
                                  {"serial_of", serial_of},
                                  {"rehearsing", rehearsing},
                                  {"end_top_level", end_top_level},
                                  {"feed_watchdog", feed_watchdog},
                                  {"read_file", read_file},
                                  {"file_exists", file_exists},
                                  {"normalize_path", normalize_path},
                                  {0}},
};
