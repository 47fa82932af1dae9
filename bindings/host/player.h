/* A game as the host's Lua holds it: the `Player` of enginejs/native.meta.lua. */
#pragma once

#include "core/game.h"
#include "render/compose/compose.h"

typedef struct Player {
    Game *game;
    Composer *composer;
} Player;

/* Raises if the game has been closed. */
Player *check_player(lua_State *host, int index);
