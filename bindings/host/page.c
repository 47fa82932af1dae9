/* The web page around the game, if there is one. */
#include "platform/page.h"
#include "core/module.h"

static int show_error(lua_State *host) {
    lua_pushboolean(host, page_show_error(luaL_checkstring(host, 1)));
    return 1;
}

static int download(lua_State *host) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(host, 2, &size);
    lua_pushboolean(host, page_download(luaL_checkstring(host, 1), bytes, size));
    return 1;
}

const Module page_module = {
    .native_name = "enginejs.host.native.page",
    .natives = (const luaL_Reg[]){{"show_error", show_error}, {"download", download}, {0}},
};
