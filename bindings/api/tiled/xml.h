#pragma once

#include "base/error.h"

#include <lua.h>

/* Pushes the document, or returns false with the line and the cause; `text` is followed by a NUL. An element
 * is {tag, attributes, text}, with its children as its sequence. The <tile> elements of a layer's data become
 * that element's text, as CSV. */
bool document_push_xml(lua_State *lua, const char *text, size_t length, Error *error);
