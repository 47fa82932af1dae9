#include "api/tiled/xml.h"

#include "assets/document_limits.h"
#include "base/array.h"

#include <expat.h>
#include <lauxlib.h>
#include <string.h>

/* The open elements are on the Lua stack. */
typedef struct Reader {
    lua_State *lua;
    XML_Parser parser;
    const char *source;
    size_t length;
    ARRAY(char) text; /* Since the last element began or ended. */
    int depth;
    int data_depth;       /* Of the open <data> element; else 0. */
    int skipped;          /* How many open elements are, or are inside, a cell. */
    XML_Index data_start; /* Where its content begins, among the bytes that expat has seen. */
    size_t values;
    unsigned long skipped_lines; /* That expat has not seen. */
    bool failed;
    Error *error;
} Reader;

#define REFUSE(reader, ...)                                              \
    (error_write((reader)->error, __VA_ARGS__), (reader)->failed = true, \
     XML_StopParser((reader)->parser, false))

static void add_text(void *context, const char *text, int length) {
    Reader *reader = context;
    size_t used = reader->text.count;
    if (length == 0) return;
    array_resize(&reader->text, used + (size_t)length);
    memcpy(reader->text.items + used, text, (size_t)length);
}

static void add_cell(Reader *reader, const char **attributes) {
    while (*attributes && strcmp(*attributes, "gid") != 0) attributes += 2;
    const char *number = *attributes ? attributes[1] : "0";
    add_text(reader, number, (int)strlen(number));
    *array_push(&reader->text) = ',';
}

static void push_element(Reader *reader, const char *tag, const char **attributes) {
    lua_State *lua = reader->lua;
    int count = XML_GetSpecifiedAttributeCount(reader->parser) / 2;
    reader->values += (size_t)count + 2;
    lua_createtable(lua, 0, 3);
    lua_pushstring(lua, tag);
    lua_setfield(lua, -2, "tag");
    lua_createtable(lua, 0, count < 16 ? count : 16);
    for (; *attributes && reader->values <= DOCUMENT_VALUE_LIMIT; attributes += 2) {
        lua_pushstring(lua, attributes[1]);
        lua_setfield(lua, -2, attributes[0]);
    }
    lua_setfield(lua, -2, "attributes");
}

static void begin_element(void *context, const char *tag, const char **attributes) {
    Reader *reader = context;
    if (reader->depth + reader->skipped >= DOCUMENT_DEPTH_LIMIT) REFUSE(reader, DOCUMENT_TOO_DEEP);
    if (reader->failed) return;
    if (reader->skipped || (reader->data_depth && strcmp(tag, "tile") == 0)) {
        if (reader->skipped++ == 0) add_cell(reader, attributes);
        return;
    }
    push_element(reader, tag, attributes);
    reader->text.count = 0;
    reader->depth++;
    if (!reader->data_depth && strcmp(tag, "data") == 0) {
        reader->data_depth = reader->depth;
        reader->data_start =
            XML_GetCurrentByteIndex(reader->parser) + XML_GetCurrentByteCount(reader->parser);
    }
    if (reader->values > DOCUMENT_VALUE_LIMIT) REFUSE(reader, DOCUMENT_TOO_FULL);
}

static void end_element(void *context, __attribute__((unused)) const char *tag) {
    Reader *reader = context;
    lua_State *lua = reader->lua;
    if (reader->failed) return;
    if (reader->skipped) {
        reader->skipped--;
        return;
    }
    if (reader->text.count > 0 && lua_rawlen(lua, -1) == 0) {
        lua_pushlstring(lua, reader->text.items, reader->text.count);
        lua_setfield(lua, -2, "text");
    }
    reader->text.count = 0;
    if (reader->data_depth == reader->depth) reader->data_depth = 0;
    if (--reader->depth > 0) lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

/* Entities and default attributes, which could swell a small file, can only be declared here. */
static void begin_doctype(void *context, __attribute__((unused)) const char *name,
                          __attribute__((unused)) const char *system,
                          __attribute__((unused)) const char *public, int has_declarations) {
    if (has_declarations) REFUSE((Reader *)context, "XML entities and other declarations are not supported");
}

/* The end of a cell that is spelt as Tiled spells it, whose number is added to the text; else NULL. */
static const char *take_plain_cell(Reader *reader, const char *at) {
    static const char empty[] = "<tile/>", opening[] = "<tile gid=\"", closing[] = "\"/>";
    if (strncmp(at, empty, strlen(empty)) == 0) {
        add_text(reader, "0,", 2);
        return at + strlen(empty);
    }
    if (strncmp(at, opening, strlen(opening)) != 0) return NULL;
    const char *digits = at + strlen(opening), *end = digits;
    while (*end >= '0' && *end <= '9') end++;
    if (strncmp(end, closing, strlen(closing)) != 0) return NULL;
    add_text(reader, digits, (int)(end - digits));
    *array_push(&reader->text) = ',';
    return end + strlen(closing);
}

static const char *skip_plain_cells(Reader *reader, const char *at) {
    for (;;) {
        for (; *at == ' ' || *at == '\n' || *at == '\r'; at++) reader->skipped_lines += *at == '\n';
        const char *next = take_plain_cell(reader, at);
        if (!next) return at;
        at = next;
    }
}

/* A million <tile> elements would take expat a quarter of a second, so it is not shown the plain ones. */
static bool feed(Reader *reader) {
    static const char opening[] = "<data>";
    const char *at = reader->source, *end = at + reader->length;
    XML_Index seen = 0;
    for (const char *data = NULL; (data = strstr(at, opening));) {
        data += strlen(opening);
        seen += data - at;
        if (XML_Parse(reader->parser, at, (int)(data - at), false) != XML_STATUS_OK) return false;
        at = reader->data_start == seen ? skip_plain_cells(reader, data) : data;
    }
    return XML_Parse(reader->parser, at, (int)(end - at), true) == XML_STATUS_OK;
}

static int parse(lua_State *lua) {
    Reader *reader = lua_touserdata(lua, 1);
    luaL_checkstack(lua, DOCUMENT_DEPTH_LIMIT + LUA_MINSTACK, NULL);
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, begin_element, end_element);
    XML_SetCharacterDataHandler(reader->parser, add_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, begin_doctype);
    if (feed(reader) || reader->failed) return 1;
    error_write(reader->error, "line %lu: malformed XML: %s",
                XML_GetCurrentLineNumber(reader->parser) + reader->skipped_lines,
                XML_ErrorString(XML_GetErrorCode(reader->parser)));
    reader->failed = true;
    return 1;
}

/* About what the reader would count, and far quicker, so that most refusals need no parsing. */
static size_t least_values(const char *text, size_t length) {
    size_t values = 0;
    for (size_t i = 3; i + 2 < length; i++) {
        if (text[i] == '<' && text[i + 1] != '/' && (text[i + 1] != 't' || text[i + 2] != 'i')) values += 2;
        if (text[i] == '=' && (text[i + 1] == '"' || text[i + 1] == '\''))
            values += memcmp(text + i - 3, "gid", 3) != 0;
    }
    return values;
}

bool document_push_xml(lua_State *lua, const char *text, size_t length, Error *error) {
    if (least_values(text, length) > DOCUMENT_VALUE_LIMIT) return error_set(error, DOCUMENT_TOO_FULL);
    Reader reader = {
        .lua = lua, .parser = XML_ParserCreate(NULL), .source = text, .length = length, .error = error};
    if (!reader.parser) return error_set(error, "out of memory");
    lua_pushcfunction(lua, parse);
    lua_pushlightuserdata(lua, &reader);
    int status = lua_pcall(lua, 1, 1, 0);
    XML_ParserFree(reader.parser);
    array_free(&reader.text);
    return status == LUA_OK ? !reader.failed : error_set(error, "out of memory");
}
