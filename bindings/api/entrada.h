#pragma once

#include "core/game.h"

/* Whether the game has shown any interest in gamepads. */
bool entrada_uses_gamepads(const Game *game);

bool entrada_hides_pointer(const Game *game);
