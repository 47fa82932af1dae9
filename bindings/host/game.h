/* A game as the host's Lua holds it: the `Game` of enginejs/host/native/games.meta.lua. */
#pragma once

#include "core/runtime.h"
#include "render/compose/compose.h"

typedef struct Game {
    Runtime *runtime;
    Composer *composer;
} Game;

/* Raises if the game has been closed. */
Game *check_game(lua_State *host, int index);
