/* Tiled's two file formats, as Lua tables. Each reader pushes the document, or returns false with the line
 * and the cause; `text` is followed by a NUL. */
#pragma once

#include "base/error.h"

#include <lua.h>

enum { DOCUMENT_SIZE_LIMIT = 64 << 20, DOCUMENT_DEPTH_LIMIT = 128, DOCUMENT_VALUE_LIMIT = 1500000 };

#define DOCUMENT_TOO_DEEP "it nests more than %d deep", DOCUMENT_DEPTH_LIMIT
#define DOCUMENT_TOO_FULL "it holds more than %d values besides its cells", DOCUMENT_VALUE_LIMIT

/* An element is {tag, attributes, text}, with its children as its sequence. The <tile> elements of a layer's
 * data become that element's text, as CSV. */
bool document_push_xml(lua_State *lua, const char *text, size_t length, Error *error);

/* A long list of numbers under the key "data" becomes a string of CSV. null is left out. */
bool document_push_json(lua_State *lua, const char *text, size_t length, Error *error);
