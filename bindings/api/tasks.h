/* What timers and tweens share. Each is a Lua table in a list of enginejs.game.state, and that same table is
 * the script's handle to it. So backups and reloads handle them as they do a game's own tables, and C keeps
 * only what it can work out from those again. A script can write to them, so C trusts none of their values.
 */
#pragma once

#include "core/module.h"

/* A sum of steps may fall this far short of the time that it stands for. */
#define TASK_SLACK 1e-5

/* Pushes a field of enginejs.game.state, and tells whether it is a table. Cheap enough for every step. */
bool push_state_field(lua_State *lua, const char *field);

/* Likewise, but makes the table if it is missing. */
void push_task_list(lua_State *lua, const char *field);

/* Whether what is started now ends with the current scene. */
bool task_is_of_scene(lua_State *lua);

/* Pushes what has been derived from the list at that index, and returns whether there is anything. It is kept
 * for as long as the list, apart from a reload's dry run. */
bool push_derived(lua_State *lua, int list);

/* Pops a value, or nil, and makes it that. */
void set_derived(lua_State *lua, int list);

/* Pushes the `metatable` of one of the engine's Lua modules. `module` must be a constant. */
void push_task_metatable(lua_State *lua, const char *module);

bool is_seconds(lua_State *lua, int index);
#define SECONDS_WORDING "a number of seconds, 0 or more"
