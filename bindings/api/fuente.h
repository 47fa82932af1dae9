#pragma once

#include "assets/text/text.h"
#include "core/module.h"

/* A string, or a number, which is turned into one in its stack slot. */
const char *fuente_check_words(Argument value, size_t *length);

/* The first argument, in the style of the second, which may be nil. Its fonts last until Lua next allocates.
 */
Text fuente_check_text(lua_State *lua);
