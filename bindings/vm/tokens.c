/* A script's tokens, from Lua's own lexer. */
#include "vm/functions.h"
#include "vm/natives.h"

#include <llex.h>
#include <math.h>

enum { SOURCE = 1, STRINGS, TOKENS, LINES, SPELLINGS };

typedef struct Lexing {
    const char *text;
    size_t size;
    Mbuffer buffer;
} Lexing;

static const char *read_all(__attribute__((unused)) lua_State *lua, void *context, size_t *size) {
    Lexing *lexing = context;
    *size = lexing->size;
    lexing->size = 0;
    return lexing->text;
}

static void push_quoted(lua_State *lua, const TString *string) {
    luaL_Buffer quoted;
    luaL_buffinit(lua, &quoted);
    luaL_addchar(&quoted, '"');
    for (size_t i = 0; i < tsslen(string); i++) {
        unsigned char byte = (unsigned char)getstr(string)[i];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            luaL_addchar(&quoted, (char)byte);
        else
            luaL_addsize(&quoted, (size_t)snprintf(luaL_prepbuffsize(&quoted, 5), 5, "\\%03d", byte));
    }
    luaL_addchar(&quoted, '"');
    luaL_pushresult(&quoted);
}

static void push_symbol(LexState *lexer) {
    lua_State *lua = lexer->L;
    if (lua_rawgeti(lua, SPELLINGS, lexer->t.token) != LUA_TNIL) return;
    const char *in_quotes = luaX_token2str(lexer, lexer->t.token);
    lua_pushlstring(lua, in_quotes + 1, strlen(in_quotes) - 2);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, SPELLINGS, lexer->t.token);
}

/* Each value has one spelling, on one line. The lexer gives no negative number, except by wrapping round. */
static void push_spelling(LexState *lexer) {
    lua_State *lua = lexer->L;
    const SemInfo *value = &lexer->t.seminfo;
    char number[64];
    switch (lexer->t.token) {
    case TK_NAME: lua_pushlstring(lua, getstr(value->ts), tsslen(value->ts)); return;
    case TK_STRING: push_quoted(lua, value->ts); return;
    case TK_INT:
        snprintf(number, sizeof number, value->i < 0 ? "0x%llx" : "%llu", (unsigned long long)value->i);
        break;
    case TK_FLT: snprintf(number, sizeof number, isinf(value->r) ? "1e9999" : "%a", value->r); break;
    default: push_symbol(lexer); return;
    }
    lua_pushstring(lua, number);
}

static void lex(lua_State *lua, void *context) {
    Lexing *lexing = context;
    ZIO stream;
    luaZ_init(lua, &stream, read_all, lexing);
    LexState lexer = {.h = hvalue(value_at(lua, STRINGS)), .buff = &lexing->buffer};
    luaX_setinput(lua, &lexer, &stream, G(lua)->memerrmsg, zgetc(&stream));
    lua_Integer count = 0;
    int previous = 0;
    for (luaX_next(&lexer); lexer.t.token != TK_EOS; previous = lexer.t.token, luaX_next(&lexer)) {
        count -= lexer.t.token == '}' && (previous == ',' || previous == ';'); /* It means nothing there. */
        push_spelling(&lexer);
        lua_rawseti(lua, TOKENS, ++count);
        lua_pushinteger(lua, lexer.linenumber);
        lua_rawseti(lua, LINES, count);
        lua_settop(lua, SPELLINGS);
    }
}

static int read_tokens(lua_State *lua) {
    Lexing lexing = {.text = NULL};
    lexing.text = luaL_checklstring(lua, SOURCE, &lexing.size);
    lua_settop(lua, SOURCE);
    for (int place = STRINGS; place <= SPELLINGS; place++) lua_newtable(lua);
    int status = luaD_rawrunprotected(lua, lex, &lexing);
    luaZ_freebuffer(lua, &lexing.buffer);
    if (status != LUA_OK) luaD_throw(lua, status);
    lua_settop(lua, LINES);
    return 2;
}

const luaL_Reg token_natives[] = {{"read", read_tokens}, {0}};
