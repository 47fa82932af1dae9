#pragma once

#include "core/runtime.h"

/* Whether the game has shown any interest in gamepads. */
bool entrada_uses_gamepads(const Runtime *runtime);

bool entrada_hides_pointer(const Runtime *runtime);

/* Whether this turn has delivered input, or follows the pointer. */
bool entrada_is_awake(const Runtime *runtime);
