/* A game as the host's Lua holds it: the `Player` of enginejs/native.meta.lua. */
#pragma once

#include "core/runtime.h"
#include "render/compose.h"

typedef struct Player {
    Runtime *runtime;
    Composer *composer;
} Player;

/* Raises if the game has been closed. */
Player *check_player(lua_State *host, int index);
