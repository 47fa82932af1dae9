/* Reads Tiled's two file formats into Lua tables. */
#include "api/tiled/json.h"
#include "api/tiled/xml.h"
#include "assets/document_limits.h"
#include "assets/files.h"
#include "core/module.h"
#include "core/raise.h"

static int read_document(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    FileData data = {0};
    Error error;
    if (!files_read(path, &data, &error)) return push_failure(lua, &error);
    if (data.size > DOCUMENT_SIZE_LIMIT) {
        free(data.bytes);
        return push_failure(lua,
                            error_write(&error, "%s (%zu bytes): a map's files may have at most %d MiB each",
                                        path, data.size, DOCUMENT_SIZE_LIMIT >> 20));
    }
    push_and_free(lua, data.bytes, data.size);
    return 1;
}

static int parse_document(lua_State *lua) {
    size_t length = 0;
    const char *text = luaL_checklstring(lua, 1, &length);
    Error error;
    bool parsed = (lua_toboolean(lua, 2) ? document_push_json : document_push_xml)(lua, text, length, &error);
    return parsed ? 1 : push_failure(lua, &error);
}

const Module map_files_module = {
    .native_name = "enginejs.shared.native.map_files",
    .natives = (const luaL_Reg[]){{"read", read_document}, {"parse", parse_document}, {0}},
};
