#pragma once

#include "base/error.h"

#include <lua.h>

/* Pushes the document, or returns false with the line and the cause; `text` is followed by a NUL. A long list
 * of numbers under the key "data" becomes a string of CSV. null is left out. */
bool document_push_json(lua_State *lua, const char *text, size_t length, Error *error);
