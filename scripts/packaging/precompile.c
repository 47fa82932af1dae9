/* precompile SOURCE CHUNK_NAME OUTPUT [text]: compiles one of the engine's own scripts at build time, so that
 * no run has to. It uses the very Lua that the engine links. With `text` it writes the source instead,
 * without indentation or lines of comment, unless the bytecode shows that some of those were in a string. */
#include <lauxlib.h>
#include <lualib.h>

static const char program[] =
    "local source, name, output, form = ... "
    "local function compile(text) return string.dump(assert(load(text, name, 't'))) end "
    "local text = assert(io.open(source, 'rb')):read('a') "
    "local bytes, short = compile(text), ('\\n' .. text):gsub('\\n +', '\\n'):gsub('\\n%-%-[^\\n]*', "
    "'\\n'):sub(2) "
    "if form == 'text' and select(2, pcall(compile, short)) == bytes then bytes = short end "
    "assert(assert(assert(io.open(output, 'wb')):write(bytes)):close())";

int main(int count, char **words) {
    lua_State *lua = count == 4 || count == 5 ? luaL_newstate() : NULL;
    if (!lua) return 2;
    luaL_openlibs(lua);
    luaL_loadstring(lua, program);
    for (int i = 1; i < count; i++) lua_pushstring(lua, words[i]);
    int status = lua_pcall(lua, count - 1, 0, 0);
    if (status != LUA_OK) fprintf(stderr, "%s\n", lua_tostring(lua, -1));
    lua_close(lua);
    return status != LUA_OK;
}
