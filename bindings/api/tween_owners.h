/* Which tween moves each field of each target, so that a later one can take it over. The owners are a Lua
 * table, derived from the list of tweens. Under a target it has the one tween that moves any of its fields,
 * or a table of them by key. All arguments but `channel` and `tween` are absolute indices of the stack. */
#pragma once

#include "api/tween.h"

/* Pushes those of a list of tweens. */
void owners_push(lua_State *lua, int list);

/* The tween at `index` has begun to move that channel. An earlier one that is left with none ends. */
void owners_claim(lua_State *lua, int owners, int index, int channel);

/* Forgets a tween that has ended. Weak keys would not do: a figure keeps its components alive, and a
 * `finListener` often holds the figure. */
void owners_release(lua_State *lua, int owners, const VmTable *tween);
