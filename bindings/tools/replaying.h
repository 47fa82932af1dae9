#pragma once

#include "core/runtime.h"

/* Whether the game has asked anything of the world outside since the last call. */
bool replaying_take_request_flag(const Runtime *runtime);
