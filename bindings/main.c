/* Starts the host's Lua state, whose enginejs.host.cli does the rest. */
#include "assets/archive.h"
#include "assets/cache.h"
#include "base/memory.h"
#include "core/lifetime.h"
#include "core/scripts.h"
#include "modules.h"
#include "platform/quiet.h"
#include "platform/signals.h"

static int run_command_line(lua_State *lua) {
    char **words = lua_touserdata(lua, 1);
    lua_newtable(lua);
    for (int i = 0; words[i]; i++) {
        lua_pushstring(lua, words[i]);
        lua_rawseti(lua, -2, i);
    }
    script_call(lua, "enginejs.host.cli", "main", 1, 1);
    return 1;
}

/* A Lua error would not do: a script that catches it takes the file for absent, plays on as another game and
 * may save that. A recording needs no closing, since its file is whole at every moment. */
static _Noreturn void end_damaged_game(const Error *error) {
    fprintf(stderr, "enginejs: %s\n", error->message);
    fflush(NULL);
    _Exit(EXIT_FAILURE); /* Exit handlers could wait for other threads. */
}

int main(__attribute__((unused)) int count, char **words) {
    quiet_closed_streams();
    signals_survive_size_limit();
    archive_on_bad_entry(end_damaged_game);
    setvbuf(stdout, NULL, _IOLBF, 0);
    Runtime *host = runtime_create(&engine_api, true);
    if (!host) memory_exhausted();
    lua_pushcfunction(host->lua, run_command_line);
    lua_pushlightuserdata(host->lua, words);
    int status = EXIT_FAILURE;
    if (lua_pcall(host->lua, 1, 1, 0) == LUA_OK)
        status = (int)lua_tointeger(host->lua, -1);
    else
        fprintf(stderr, "enginejs: %s\n", lua_tostring(host->lua, -1));
    runtime_destroy(host);
    cache_free();
    device_close();
    files_unmount();
    if (status != EXIT_SUCCESS || (fflush(stdout) == 0 && !ferror(stdout))) return status;
    fputs("enginejs: the standard output could not be written\n", stderr);
    return EXIT_FAILURE;
}
