/* precompile SOURCE CHUNK_NAME OUTPUT: compiles one of the engine's own scripts at build time, so that no
 * run has to. It uses the very Lua that the engine links. */
#include <lauxlib.h>
#include <lualib.h>

static const char program[] =
    "local source, name, output = ... "
    "local chunk = assert(load(assert(io.open(source, 'rb')):read('a'), name, 't')) "
    "assert(assert(assert(io.open(output, 'wb')):write(string.dump(chunk))):close())";

int main(int count, char **words) {
    lua_State *lua = count == 4 ? luaL_newstate() : NULL;
    if (!lua) return 2;
    luaL_openlibs(lua);
    luaL_loadstring(lua, program);
    for (int i = 1; i < count; i++) lua_pushstring(lua, words[i]);
    int status = lua_pcall(lua, count - 1, 0, 0);
    if (status != LUA_OK) fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return status != LUA_OK;
}
