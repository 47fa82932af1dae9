/* A layer's cells are nearly all of a map's text, and a tree would spend a node on each. So they are lifted
 * out before Jansson reads the rest, and a string of a NUL and a number marks where each lot belongs. */
#include "api/tiled/json.h"

#include "assets/document_limits.h"
#include "base/array.h"

#include <jansson.h>
#include <lauxlib.h>
#include <string.h>

enum { SHORTEST_LIFT = 64 };

typedef struct Span {
    const char *start, *end;
} Span;

typedef struct Reader {
    ARRAY(char) rest;
    ARRAY(Span) lifted;
    json_t *root;
} Reader;

static const char SPACES[] = " \t\r\n";

static void keep(Reader *reader, const char *start, const char *end) {
    size_t used = reader->rest.count, size = (size_t)(end - start);
    array_resize(&reader->rest, used + size);
    if (reader->rest.items) memcpy(reader->rest.items + used, start, size);
}

/* The closing bracket or quote of a list of whole numbers or a string of base64; else NULL. */
static const char *end_of_cells(const char *value) {
    const char *at = value + 1;
    if (*value == '[') {
        at += strspn(at, "0123456789, \t\r\n");
        return *at == ']' ? at : NULL;
    }
    if (*value != '"') return NULL;
    at += strcspn(at, "\"\\\n");
    while (at[0] == '\\' && at[1] == '/') at += 2 + strcspn(at + 2, "\"\\\n");
    return *at == '"' ? at : NULL;
}

/* Line breaks stay, so that an error further on names the right line. */
static void lift(Reader *reader, Span cells) {
    char mark[32];
    keep(reader, mark, mark + snprintf(mark, sizeof mark, "\"\\u0000%zu\"", reader->lifted.count));
    for (const char *at = cells.start; (at = memchr(at, '\n', (size_t)(cells.end - at))); at++)
        keep(reader, at, at + 1);
    *array_push(&reader->lifted) = cells;
}

static void lift_all(Reader *reader, const char *text, const char *end) {
    static const char key[] = "\"data\"";
    for (const char *at = text; (at = strstr(at, key));) {
        at += strlen(key);
        at += strspn(at, SPACES);
        if (*at != ':') continue;
        at += 1 + strspn(at + 1, SPACES);
        const char *last = end_of_cells(at);
        if (!last || last - at < SHORTEST_LIFT) continue;
        keep(reader, text, at);
        lift(reader, (Span){at + 1, last});
        at = text = last + 1;
    }
    keep(reader, text, end);
}

static void push_string(lua_State *lua, const Reader *reader, const json_t *string) {
    const char *text = json_string_value(string);
    size_t length = json_string_length(string);
    size_t index = length > 1 && text[0] == '\0' ? strtoul(text + 1, NULL, 10) : SIZE_MAX;
    if (index >= reader->lifted.count) {
        lua_pushlstring(lua, text, length);
        return;
    }
    Span span = reader->lifted.items[index];
    luaL_Buffer cells;
    char *start = luaL_buffinitsize(lua, &cells, (size_t)(span.end - span.start)), *out = start;
    for (const char *at = span.start; at < span.end; at++)
        if (*at != '\\') *out++ = *at;
    luaL_pushresultsize(&cells, (size_t)(out - start));
}

/* It recurses no deeper than DOCUMENT_DEPTH_LIMIT. */
static void push_value(lua_State *lua, const Reader *reader, json_t *value) {
    const char *key = NULL;
    size_t index = 0;
    json_t *item = NULL;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        lua_createtable(lua, 0, (int)json_object_size(value));
        json_object_foreach(value, key, item) {
            push_value(lua, reader, item);
            lua_setfield(lua, -2, key);
        }
        break;
    case JSON_ARRAY:
        lua_createtable(lua, (int)json_array_size(value), 0);
        json_array_foreach(value, index, item) {
            push_value(lua, reader, item);
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
        break;
    case JSON_STRING: push_string(lua, reader, value); break;
    case JSON_INTEGER: lua_pushinteger(lua, json_integer_value(value)); break;
    case JSON_REAL: lua_pushnumber(lua, json_real_value(value)); break;
    case JSON_NULL: lua_pushnil(lua); break;
    default: lua_pushboolean(lua, json_is_true(value));
    }
}

static int push_root(lua_State *lua) {
    const Reader *reader = lua_touserdata(lua, 1);
    luaL_checkstack(lua, DOCUMENT_DEPTH_LIMIT + LUA_MINSTACK, NULL);
    push_value(lua, reader, reader->root);
    return 1;
}

static bool parse(lua_State *lua, Reader *reader, Error *error) {
    if (!document_check_json(reader->rest.items, reader->rest.count, error)) return false;
    json_error_t problem;
    reader->root = json_loadb(reader->rest.items, reader->rest.count, JSON_ALLOW_NUL, &problem);
    if (!reader->root) return error_set(error, "line %d: malformed JSON: %s", problem.line, problem.text);
    lua_pushcfunction(lua, push_root);
    lua_pushlightuserdata(lua, reader);
    return lua_pcall(lua, 1, 1, 0) == LUA_OK || error_set(error, "out of memory");
}

bool document_push_json(lua_State *lua, const char *text, size_t length, Error *error) {
    Reader reader = {.root = NULL};
    lift_all(&reader, text, text + length);
    bool parsed = parse(lua, &reader, error);
    json_decref(reader.root);
    array_free(&reader.rest);
    array_free(&reader.lifted);
    return parsed;
}
