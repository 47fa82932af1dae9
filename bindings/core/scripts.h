/* The engine's own Lua, built in from scripts/enginejs. It has globals and a `require` of its own, with the
 * standard libraries as Lua made them, so nothing that a game does to its globals can disturb it. There,
 * `_G` is still the game's globals. */
#pragma once

#include <lua.h>
#include <stdbool.h>

typedef struct EmbeddedFile {
    const char *name; /* From scripts/: "enginejs/game/timers.lua". */
    const char *start, *end;
} EmbeddedFile;

/* In the order of strcmp; ends with a NULL name. */
extern const EmbeddedFile embedded_files[];
extern const size_t embedded_file_count;

/* NULL if there is none. */
const EmbeddedFile *embedded_file(const char *name);

void scripts_open(lua_State *lua);

/* Pushes the module, such as "enginejs.game.timers", loading it on first use. It raises if the host asks for
 * a module in game/, or a game for one in host/. */
void script_require(lua_State *lua, const char *name);

bool script_exists(lua_State *lua, const char *name);

/* Calls a module's function with the `arguments` values on top of the stack, as lua_call does. */
void script_call(lua_State *lua, const char *module, const char *function, int arguments, int results);
